/** A graph has one card, unless the selected files give its profile against different coordinates. */
import type { DataFile } from '../../model/api/files.ts';
import { apiVariable } from '../../model/graphs/apiNames.ts';
import { coordinateLabelled, RADIAL_COORDINATES } from '../../model/graphs/coordinates.ts';
import { kindOf } from '../../model/graphs/kinds.ts';
import type { GraphTemplate } from '../../model/graphs/template.ts';

/** A card's `id` is its own, whereas its `key` names its graph. */
export interface Card extends GraphTemplate {
  /** The label of the coordinate, if the graph has a card for each. */
  coordinate?: string;
}

const { rho, rho_tor } = RADIAL_COORDINATES;

/** A bare ρ most often means ρ_tor, so they share a card. Its axis names both, and they are not compared. */
function coordinateIn(file: DataFile, key: string): string {
  const label = file.coordinates[key] ?? rho.label;
  return label === rho.label ? rho_tor.label : label;
}

export function isOnCard({ key, coordinate }: Card, file: DataFile): boolean {
  return file.graphs.includes(key) && (!coordinate || coordinate === coordinateIn(file, key));
}

/** Whether both axes of a graph are lengths, as R and Z are. */
export function isCrossSection(graph: GraphTemplate): boolean {
  const kind = kindOf(graph);
  const unitOf = (axis: 'r' | 'z'): string | undefined =>
    graph.variables.find(({ variable }) => variable === apiVariable(kind, axis))?.unit;
  return kind.horizontal === 'r' && unitOf('r') === 'm' && unitOf('z') === 'm';
}

export function cardsOf(graph: GraphTemplate, files: DataFile[]): Card[] {
  const mapped = files.filter((file) => isOnCard(graph, file));
  const coordinates = [...new Set(mapped.map((file) => coordinateIn(file, graph.key)))];
  if (coordinates.length < 2) return [graph];
  return coordinates
    .sort((a, b) => Number(b === rho_tor.label) - Number(a === rho_tor.label))
    .map((coordinate, index) => {
      const plain = coordinateLabelled(coordinate)?.symbol ?? coordinate.replaceAll(/[$\\{}]/g, '');
      const symbol = coordinate === rho_tor.label ? rho.symbol : plain;
      const id = index === 0 ? graph.id : `${graph.id}@${encodeURIComponent(coordinate)}`;
      return { ...graph, id, name: `${graph.name} against ${symbol}`, coordinate };
    });
}

/**
 * A graph has one card, unless the selected files give its profile against different coordinates.
 * A map over time has one for each file, since two cannot be laid over each other.
 */
import type { DataFile } from '../../model/api/files.ts';
import { formulaId } from '../../model/formula/address.ts';
import { apiVariable } from '../../model/graphs/apiNames.ts';
import { coordinateLabelled, RADIAL_COORDINATES } from '../../model/graphs/coordinates.ts';
import { isTimeMap, kindOf } from '../../model/graphs/kinds.ts';
import type { GraphTemplate } from '../../model/graphs/template.ts';
import type { LabelledFile } from './fileLabels.ts';

/** A card's `id` is its own, whereas its `key` names its graph. */
export interface Card extends GraphTemplate {
  /** The label of the coordinate, if the graph has a card for each. */
  coordinate?: string;
  /** The card's file, if the graph has a card for each. */
  fileId?: string;
}

const { rho, rho_tor } = RADIAL_COORDINATES;

/** A bare ρ most often means ρ_tor, so they share a card. Its axis names both, and they are not compared. */
function coordinateIn(file: DataFile, { key, computed }: GraphTemplate): string {
  const label = file.coordinates[computed?.coordinate_of ?? key] ?? rho.label;
  return label === rho.label ? rho_tor.label : label;
}

/** A file has a formula's graph if it has all the inputs. Whether it has a dataset shows only on reading. */
export const hasGraph = (file: DataFile, { key, computed }: GraphTemplate): boolean =>
  (computed?.inputs ?? [key]).every((id) => file.graphs.includes(id));

export function isOnCard(card: Card, file: DataFile): boolean {
  const { coordinate, fileId = file.id } = card;
  return (
    hasGraph(file, card) &&
    fileId === file.id &&
    (!coordinate || coordinate === coordinateIn(file, card))
  );
}

/** Returns the id under which the server gives a graph's data. That of a formula changes with its text. */
export const dataIdOf = ({ key, computed }: GraphTemplate): string =>
  computed ? formulaId(computed.formula) : key;

/** Whether both axes of a graph are lengths, as R and Z are. */
export function isCrossSection(graph: GraphTemplate): boolean {
  const kind = kindOf(graph);
  const unitOf = (axis: 'r' | 'z'): string | undefined =>
    graph.variables.find(({ variable }) => variable === apiVariable(kind, axis))?.unit;
  return kind.horizontal === 'r' && unitOf('r') === 'm' && unitOf('z') === 'm';
}

export function cardsOf(graph: GraphTemplate, files: LabelledFile[]): Card[] {
  const mapped = files.filter((file) => isOnCard(graph, file));
  if (isTimeMap(kindOf(graph)) && files.length > 1) {
    return mapped.map(({ id: fileId, label }, index) => {
      const id = index === 0 ? graph.id : `${graph.id}@${fileId}`;
      return { ...graph, id, name: `${graph.name} · ${label}`, fileId };
    });
  }
  const coordinates = [...new Set(mapped.map((file) => coordinateIn(file, graph)))];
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

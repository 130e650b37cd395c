/** Decides what the panels of a wall share, and what each of them must say for itself. */
import { sharedPlace } from '../card/layer.ts';
import { notesOf } from '../card/marks.ts';
import type { Comparison } from '../compare/comparison.ts';
import { legendMarks } from '../figure/legend.ts';
import type { Axis, Quantity, Scene } from '../scene.ts';
import { partsOn, type Shared } from './grid.ts';
import { colouredMark, colourGroups, withCommonRanges, type PanelScene } from './ranges.ts';

export interface PanelContent extends PanelScene {
  comparison: Comparison;
}

/** This is all that a panel's figure takes from the rest of its wall. */
export interface PanelPlan {
  caption: string;
  shortCaption: string;
  shared: Shared;
  /** The shared parts that this panel draws for the others. */
  draws: Shared;
  /** The quantity on the shared colour bar. */
  value?: Quantity;
  /** Every panel leaves room for these if any panel needs it, so that their plots line up. */
  reserves: { legend: boolean; colourBar: boolean };
}

/** Grids that were stored with different precision are still the same to the eye. */
const SAME_RANGE = 1e-5;

/** A custom graph labels an axis `r`, after its dataset, where the catalogue has `$R$`. */
const bare = (label: string): string => label.replaceAll('$', '').toLowerCase();

function isSameAxis(a: Axis, b: Axis): boolean {
  const tolerance = a.log ? 0 : SAME_RANGE * (a.range[1] - a.range[0]);
  return (
    bare(a.label) === bare(b.label) &&
    a.unit === b.unit &&
    !a.assumed === !b.assumed &&
    a.log === b.log &&
    a.range.every((end, i) => Math.abs(end - b.range[i]) <= tolerance)
  );
}

function canShare(side: 'x' | 'y', a: PanelScene, b: PanelScene): boolean {
  if (a.scene.equalAspect !== b.scene.equalAspect) return false;
  // The values of two graphs would meet only by chance, and part again in the next frame.
  if (side === 'y' && !a.scene.value && !a.scene.equalAspect && a.spec.graph.id !== b.spec.graph.id)
    return false;
  // At equal aspect, each axis also sets the length of the other.
  const sides = a.scene.equalAspect ? (['x', 'y'] as const) : [side];
  return sides.every((each) => isSameAxis(a.scene[each], b.scene[each]));
}

const hasLegend = ({ spec, scene }: PanelScene): boolean =>
  spec.settings.legend && legendMarks(scene).length > 1;

function captionsOf(
  { spec, comparison }: PanelContent,
  namesTime: boolean,
): Pick<PanelPlan, 'caption' | 'shortCaption'> {
  const { layers } = comparison;
  const { title, shortTitle = title } = spec.panel!;
  const notes =
    layers.length === 1
      ? notesOf(layers[0], comparison, { ...spec, namesTime: namesTime || spec.namesTime })
      : [(namesTime || spec.namesTime) && sharedPlace(layers)].filter(Boolean);
  const withNotes = (start: string): string =>
    [start, notes.join(', ')].filter(Boolean).join(' · ');
  return { caption: withNotes(title), shortCaption: withNotes(shortTitle) };
}

export interface Arranged {
  comparison: Comparison;
  scene: Scene;
  plan?: PanelPlan;
}

/**
 * Arranges the panels that have data so far, each at its place in `spec.panel`. The others are
 * expected to fit in, unless their index is among the `failed`.
 */
export function arrangePanels(contents: PanelContent[], failed: number[] = []): Arranged[] {
  if (contents.length === 0) return [];
  const groups = colourGroups(contents);
  const scenes = withCommonRanges(contents, groups);
  const panels = contents.map((content, i) => ({ ...content, scene: scenes[i] }));
  const { count, columns } = panels[0].spec.panel!;
  const byIndex = new Map(panels.map((panel) => [panel.spec.panel!.index, panel]));

  /** A panel that has failed to load draws nothing, so it cannot carry a part for the others. */
  const isShared = (side: 'x' | 'y', carrierOf: (index: number) => number): boolean =>
    [...byIndex].every(([index, panel]) => {
      const carrier = byIndex.get(carrierOf(index));
      return carrier ? canShare(side, panel, carrier) : !failed.includes(carrierOf(index));
    });
  const shared: Shared = {
    x: isShared('x', (index) => index + columns * Math.floor((count - 1 - index) / columns)),
    y: isShared('y', (index) => index - (index % columns)),
    colourBar: groups[0]?.length === panels.length && !failed.includes(columns - 1),
  };

  const labels = new Set(scenes.map(({ value }) => value?.label));
  const value = shared.colourBar
    ? { ...scenes[0].value!, ...(labels.size > 1 && { label: '' }) }
    : undefined;
  const reserves = {
    legend: panels.some(hasLegend),
    colourBar: !shared.colourBar && scenes.some(colouredMark),
  };
  const layers = panels.flatMap(({ comparison }) => comparison.layers);
  const namesTime =
    !sharedPlace(layers) ||
    layers.some(({ isOfOtherTime, slice }) => isOfOtherTime || slice !== undefined);
  return panels.map((panel) => {
    const draws = partsOn(panel.spec.panel!, shared);
    const plan = { ...captionsOf(panel, namesTime), shared, draws, value, reserves };
    return { comparison: panel.comparison, scene: panel.scene, plan };
  });
}

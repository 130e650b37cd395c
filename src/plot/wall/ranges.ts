/** Brings the panels of a wall to common ranges, where they show comparable things. */
import { group } from 'd3-array';
import type { Interval } from '../../model/graphs/arrays.ts';
import { union } from '../axis/range.ts';
import type { CardSpec } from '../card/request.ts';
import type { FileFrames } from '../card/timeline.ts';
import { valueExtent } from '../maps/field.ts';
import type { Axis, MapMark, Scene } from '../scene.ts';

/** Different graphs share colours only if each spans at least this much of their common range. */
const MIN_RANGE_SHARE = 0.5;

export interface PanelScene {
  spec: CardSpec;
  scene: Scene;
  /** The first frame of each file, as `gatherContent` gives it. */
  framesByFile: FileFrames[];
}

/** The map of a scene whose colours stand for values. */
export const colouredMark = ({ marks }: Scene): MapMark | undefined =>
  marks.find((mark): mark is MapMark => mark.kind === 'map' && mark.style !== 'single-color');

const widthOf = ([min, max]: Interval): number => max - min;

/** Panels are judged by their first frames, so that the verdict does not change during play. */
function openingRange({ framesByFile }: PanelScene): Interval {
  return union(
    framesByFile.map(({ file, first: { frames } }): Interval | undefined => {
      if (frames[0].kind !== 'map') return undefined;
      const [min, max] = valueExtent(frames[0]);
      return file.flip ? [-max, -min] : [min, max];
    }),
  );
}

function areAlike(panels: PanelScene[]): boolean {
  if (panels.some(({ spec }) => spec.panel?.keepsColours || spec.referenceId)) return false;
  const ranges = panels.map(openingRange);
  const whole = widthOf(union(ranges));
  return whole > 0 && ranges.every((range) => widthOf(range) >= MIN_RANGE_SHARE * whole);
}

/** Sorts the maps into groups with one colour range each. A graph's own panels always belong together. */
export function colourGroups(panels: PanelScene[]): PanelScene[][] {
  const maps = panels.filter(({ scene }) => colouredMark(scene));
  const byUnit = group(maps, ({ scene }) =>
    JSON.stringify([
      scene.value?.unit,
      scene.value?.assumed,
      scene.value?.log,
      colouredMark(scene)!.scale,
    ]),
  );
  return [...byUnit.values()].flatMap((same) => {
    if (areAlike(same)) return [same];
    const byGraph = group(same, ({ spec, scene }) =>
      spec.panel?.keepsColours ? spec : `${spec.graph.id} ${scene.value?.label}`,
    );
    return [...byGraph.values()];
  });
}

const isBlank = ({ marks }: Scene): boolean => marks.every((mark) => mark.isBlank);

function withColourRange(scene: Scene, range: Interval): Scene {
  const marks = scene.marks.map((mark) =>
    mark.kind === 'map' ? { ...mark, levels: { ...mark.levels, range } } : mark,
  );
  return { ...scene, marks };
}

function commonRange(scenes: Scene[], rangeOf: (scene: Scene) => Interval): Interval {
  const drawn = scenes.filter((scene) => !isBlank(scene));
  return union((drawn.length > 0 ? drawn : scenes).map(rangeOf));
}

const quantityKey = ({ label, unit, log }: Axis): string => JSON.stringify([label, unit, log]);

/**
 * Returns each panel's scene with the ranges that it has on the wall. The panels of one graph get
 * the same axes, and the maps of one of the `colourGroups` get the same levels.
 */
export function withCommonRanges(panels: PanelScene[], groups = colourGroups(panels)): Scene[] {
  const scenes = new Map(panels.map((panel) => [panel, panel.scene]));
  function change(members: PanelScene[], changed: (scene: Scene) => Scene): void {
    for (const panel of members) scenes.set(panel, changed(scenes.get(panel)!));
  }
  const scenesOf = (members: PanelScene[]): Scene[] => members.map(({ scene }) => scene);

  for (const members of groups.filter(({ length }) => length > 1)) {
    const range = commonRange(scenesOf(members), (scene) => colouredMark(scene)!.levels.range);
    change(members, (scene) => withColourRange(scene, range));
  }
  for (const multiples of group(panels, ({ spec }) => spec.graph.id).values()) {
    for (const side of multiples.length > 1 ? (['x', 'y'] as const) : []) {
      for (const members of group(multiples, ({ scene }) => quantityKey(scene[side])).values()) {
        const range = commonRange(scenesOf(members), (scene) => scene[side].range);
        change(members, (scene) => ({ ...scene, [side]: { ...scene[side], range } }));
      }
    }
  }
  return [...scenes.values()];
}

import type { GraphExtent, Interval } from '../../../model/graphs/arrays.ts';
import { kindOf } from '../../../model/graphs/kinds.ts';
import { union } from '../../axis/range.ts';
import { isDrawable } from '../../axis/scale.ts';
import type { Layer } from '../../card/layer.ts';
import { marksOf } from '../../card/marks.ts';
import type { CardSpec } from '../../card/request.ts';
import { acrossExtent, fixedExtents, sceneOf, upwardsExtent } from '../../card/scene.ts';
import type { Comparison } from '../../compare/comparison.ts';
import { valueExtent } from '../../maps/field.ts';
import type { PanelContent } from '../../wall/arrange.ts';
import { withCommonRanges } from '../../wall/ranges.ts';

export type PanelData = Omit<PanelContent, 'scene'>;

const EVERYWHERE: Interval = [-Infinity, Infinity];

const keyOf = ({ file }: Layer, isDifference: boolean): string => `${isDifference} ${file.fileId}`;

/** Collects what one panel's axes and colours must cover in a whole movie, so that they stand still. */
export class MovieExtents {
  readonly #byFile = new Map<string, GraphExtent>();
  #hasData = false;

  /** Whether the panel shows anything in any frame. */
  get hasData(): boolean {
    return this.#hasData;
  }

  include({ layers, ...comparison }: Comparison, spec: CardSpec): void {
    const isLine = kindOf(spec.graph).drawnAs === 'lines';
    const logX = isLine && !!spec.logX;
    const logY = isLine && !!spec.logY;
    const window = isLine && spec.x && isDrawable(spec.x, logX) ? spec.x : EVERYWHERE;
    for (const layer of layers) {
      const key = keyOf(layer, comparison.isDifference);
      const known = this.#byFile.get(key);
      const marks = marksOf({ ...comparison, layers: [layer] }, spec);
      const { frame, extent, lacks } = layer;
      this.#hasData ||= !lacks;
      this.#byFile.set(key, {
        horizontal: union([
          known?.horizontal,
          ...fixedExtents([layer], 'horizontal', logX),
          ...marks.map((mark) => acrossExtent(mark, logX)),
        ]),
        vertical: union([
          known?.vertical,
          ...fixedExtents([layer], 'vertical', logY),
          ...marks.map((mark) => upwardsExtent(mark, window, logY)),
        ]),
        colour: union([
          known?.colour,
          extent?.colour,
          frame.kind === 'map' ? valueExtent(frame) : null,
        ]),
      });
    }
  }

  /** Gives each layer the extents of its file in all the frames that were included. */
  applyTo(comparison: Comparison): Comparison {
    const layers = comparison.layers.map((layer) => ({
      ...layer,
      extent: this.#byFile.get(keyOf(layer, comparison.isDifference)) ?? layer.extent,
    }));
    return { ...comparison, layers };
  }
}

/** Gives the panels of one frame their scenes, with the ranges of the whole movie. */
export function steadyContents(panels: PanelData[], extents: MovieExtents[]): PanelContent[] {
  const contents = panels.map((panel, index) => {
    const comparison = extents[index].applyTo(panel.comparison);
    return { ...panel, comparison, scene: sceneOf(comparison, panel.spec) };
  });
  // A wall leaves blank panels out of its common ranges, which would then jump when a file ends.
  const scenes = withCommonRanges(
    contents.map(({ scene, ...panel }, index) => {
      const isBlank = !extents[index].hasData;
      const marks = scene.marks.map((mark) => ({ ...mark, isBlank }));
      return { ...panel, scene: { ...scene, marks } };
    }),
  );
  return contents.map((content, index) => {
    const own = content.scene.marks;
    const marks = scenes[index].marks.map((mark, i) => ({ ...mark, isBlank: own[i].isBlank }));
    return { ...content, scene: { ...scenes[index], marks } };
  });
}

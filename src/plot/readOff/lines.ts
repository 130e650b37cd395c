/** Lists the lines of a card as they are drawn: shifted, flipped, and less the reference. */
import type { Interval, Series } from '../../model/graphs/arrays.ts';
import { kindOf } from '../../model/graphs/kinds.ts';
import { gatherContent } from '../card/content.ts';
import { sharedPlace } from '../card/layer.ts';
import type { CardSpec, PlottedFile } from '../card/request.ts';
import { quantityOf, sceneOf } from '../card/scene.ts';
import { compare } from '../compare/comparison.ts';
import type { Loader } from '../load/loader.ts';
import { readOverview } from '../load/traces.ts';
import { flatten, tex } from '../text/richText.ts';
import type { Heading, LineLabel } from './readings.ts';

export interface Line {
  label: LineLabel;
  file: PlottedFile;
  /** The line's place among the series of its file. */
  index: number;
  series: Series;
  /** The series holds only some of the file's samples, so its numbers must come from the server. */
  isReduced: boolean;
}

export interface CardLines {
  heading: Heading;
  lines: Line[];
  /** The part of the horizontal axis that is in view. It is endless where the data sets its ends. */
  window: Interval;
}

export async function linesOf(loader: Loader, card: CardSpec): Promise<CardLines> {
  const settings = { ...card.settings, legendLabelContent: 'file' as const };
  const spec = { ...card, settings, playing: false };
  const { hasFrames, horizontal } = kindOf(spec.graph);
  const { layers, reduced } = await loader.settle((reader) => {
    const content = gatherContent(spec, reader);
    const isLong = (file: PlottedFile): boolean =>
      !hasFrames && !!readOverview(reader, file).value?.decimated;
    return content.status.loading
      ? undefined
      : { layers: content.layers, reduced: spec.files.filter(isLong) };
  });
  const comparison = compare(layers, spec);
  // A difference is drawn only where all the samples in view are at hand.
  const { isDifference } = comparison;
  const scene = sceneOf(comparison, spec);
  const marks = scene.marks.values();
  const lines = comparison.layers.flatMap((layer) => {
    const [x, y] = [horizontal, 'value' as const].map((variable) =>
      quantityOf(variable, { layers: [layer], isDifference }, spec.graph),
    );
    const { file, frame } = layer;
    return (frame.kind === 'lines' ? frame.series : []).map((series, index): Line => {
      const { name, colour } = marks.next().value!;
      const label = { name: flatten(name), colour, xUnit: x.unit, unit: y.unit };
      return { label, file, index, series, isReduced: !isDifference && reduced.includes(file) };
    });
  });
  const isZoomed = scene.x.range === spec.x;
  return {
    heading: {
      range: scene.x.range,
      isZoomed,
      xLabel: horizontal === 'time' ? 't' : flatten(tex(scene.x.label)),
      xUnit: scene.x.unit,
      frame: sharedPlace(comparison.layers),
      isDifference,
      hasAssumedUnit: !!(scene.x.assumed || scene.y.assumed),
    },
    lines,
    window: isZoomed ? scene.x.range : [scene.x.log ? Number.MIN_VALUE : -Infinity, Infinity],
  };
}

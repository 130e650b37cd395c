/** Sets each file of a card against the reference file. */
import type { Frame, Series } from '../../model/graphs/arrays.ts';
import { formatQuantity } from '../axis/quantity.ts';
import { isCompared, type Layer } from '../card/content.ts';
import type { CardSpec } from '../card/request.ts';
import { distanceRms, mapDifference, rms, seriesDifference, seriesRms } from './difference.ts';

export interface Comparison {
  layers: Layer[];
  /** The layers hold differences from the reference. */
  isDifference: boolean;
  remarks: string[];
}

/** A difference and its RMS, or the reason why there is none. */
type Outcome = { difference?: Frame; rms: number } | string;

function pairs(series: Series[], reference: Series[]): [Series, Series][] {
  if (series.length === 1 && reference.length === 1) return [[series[0], reference[0]]];
  return series.flatMap((each) =>
    reference
      .filter(({ name }) => name === each.name)
      .map((match): [Series, Series] => [each, match]),
  );
}

function compareLayer(layer: Layer, reference: Layer, spec: CardSpec): Outcome {
  const type = spec.graph.type.name;
  if (layer.decimated || reference.decimated)
    return 'too many samples in view to compare exactly; zoom in';
  const [own, other] = [layer, reference].map(({ axes }) => axes.extra_dimension?.label);
  if (type === '1D' && own !== other)
    return 'not compared, because its coordinate is not that of the reference';
  if (layer.frame.kind === 'map' || reference.frame.kind === 'map') {
    if (layer.frame.kind !== 'map' || reference.frame.kind !== 'map') return 'not comparable';
    const difference = mapDifference(layer.frame, reference.frame);
    return { difference, rms: rms(difference.values) };
  }
  const matched = pairs(layer.frame.series, reference.frame.series);
  if (matched.length === 0) return 'no signal has the same name as one in the reference';
  if (type === 'PB' || type === 'XY')
    return { rms: rms(matched.map(([a, b]) => distanceRms(a, b, type === 'PB'))) };
  const series = matched.map(([a, b]) => seriesDifference(a, b));
  return {
    difference: { kind: 'lines', series },
    rms: rms(series.map((each) => seriesRms(each, spec.x))),
  };
}

export function compare(layers: Layer[], spec: CardSpec): Comparison {
  const differences: Layer[] = [];
  const remarks: string[] = [];
  for (const layer of isCompared(spec) ? layers : []) {
    const reference = layers.find(
      ({ source, pinned }) => source.fileId === spec.referenceId && pinned === layer.pinned,
    );
    if (!reference || reference === layer) continue;
    let outcome = compareLayer(layer, reference, spec);
    if (typeof outcome !== 'string' && Number.isNaN(outcome.rms))
      outcome = 'no overlap with the reference here';
    if (typeof outcome !== 'string' && outcome.difference) {
      differences.push({
        ...layer,
        frame: outcome.difference,
        extent: { horizontal: layer.extent?.horizontal },
      });
    }
    if (layer.pinned) continue;
    const { unit = '' } = layer.axes.y ?? layer.axes.y1 ?? {};
    const result =
      typeof outcome === 'string'
        ? outcome
        : `RMS ${outcome.difference ? 'difference' : 'distance'} ${formatQuantity(Number(outcome.rms.toPrecision(4)), unit)}`;
    remarks.push(`${layer.source.fileName}: ${result}`);
  }
  const isDifference = differences.length > 0 && !spec.overlay;
  return { layers: isDifference ? differences : layers, isDifference, remarks };
}

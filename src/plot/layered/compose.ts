/** Puts a map and the machine around it together, for each file. */
import { templateLabel } from '../../model/graphs/apiNames.ts';
import type { Interval, MapFrame } from '../../model/graphs/arrays.ts';
import { findTemplate } from '../../model/graphs/catalogue.ts';
import { formatQuantity } from '../axis/quantity.ts';
import { drawable, extentOf, union } from '../axis/range.ts';
import { gatherContent, type Content } from '../card/content.ts';
import type { Layer } from '../card/layer.ts';
import { quantityOf } from '../card/scene.ts';
import { isWithin, timelineOf } from '../card/timeline.ts';
import { bandColours, scaleColour, seriesColour } from '../colours.ts';
import { compare } from '../compare/comparison.ts';
import type { Reader } from '../load/loader.ts';
import { isolines } from '../maps/contours.ts';
import { levelsOver, thresholds, valueExtent } from '../maps/field.ts';
import { fractionalIndex, nearestIndex, valueAt } from '../search.ts';
import { flatten, tex } from '../text/richText.ts';
import { fluxAt, fluxSpan, levelLabel, separatrix } from './equilibrium.ts';
import { piecesOf, pointsOf } from './outlines.ts';
import {
  LAYER_NAMES,
  OUTLINE_GRAPHS,
  type Feature,
  type LayeredPicture,
  type LayeredRequest,
} from './picture.ts';
import { solidsOf } from './solids.ts';

/** Looks up one file's layer of a companion graph, such as its limiter, by the graph's key. */
type Companion = (key: string) => Layer | undefined;

const seriesOf = (layer?: Layer) => (layer?.frame.kind === 'lines' ? layer.frame.series : []);

function outlinesOf(companion: Companion): Feature[] {
  return Object.entries(OUTLINE_GRAPHS).flatMap(([key, layer]) => {
    const all = seriesOf(companion(key));
    const isPoint = layer === 'axis' || layer === 'xPoints';
    const name = isPoint ? findTemplate(key)!.name : LAYER_NAMES[layer];
    return all.flatMap((series) => {
      const pieces = isPoint ? piecesOf(series).flatMap(pointsOf) : piecesOf(series);
      return pieces.map((points, i): Feature => {
        const which = [
          all.length > 1 && series.name,
          pieces.length > 1 && `${i + 1} of ${pieces.length}`,
        ].filter(Boolean);
        const place = isPoint
          ? [`R ${formatQuantity(points[0], 'm')}`, `Z ${formatQuantity(points[1], 'm')}`]
          : [];
        return { layer, label: [name, ...which, ...place].join(', '), points };
      });
    });
  });
}

function valueAtTime(trace: Layer | undefined, time: number | undefined): number | undefined {
  const [series] = seriesOf(trace);
  if (!series || (time !== undefined && !isWithin(series.x, time))) return undefined;
  const index = fractionalIndex(series.x, time ?? series.x[0]);
  const value = valueAt(series.y, Number.isNaN(index) ? nearestIndex(series.x, time ?? 0) : index);
  return Number.isFinite(value) ? value : undefined;
}

type FilePicture = Pick<LayeredPicture, 'features' | 'key' | 'remarks'>;

function filePicture(
  layer: Layer,
  map: MapFrame,
  companion: Companion,
  { spec, normalisedLevels }: LayeredRequest,
): FilePicture {
  const { colorScale, contourLevels } = spec.settings;
  const unit = layer.axes.value?.unit ?? '';
  const outlines = outlinesOf(companion);
  const isFlux = spec.graph.key === 'MEP';
  const stored = (key: string): number | undefined => valueAtTime(companion(key), layer.time);
  const span = isFlux
    ? fluxSpan(map, outlines, [stored('PSI_AXIS'), stored('PSI_BOUNDARY')])
    : undefined;

  const even = levelsOver(union([valueExtent(map), layer.extent?.colour]), contourLevels, false);
  const normalised = span && normalisedLevels;
  const ends: Interval = normalised ? [0, Math.max(1, ...normalised)] : even.range;
  const contours = (normalised ?? thresholds(even)).flatMap((value) => {
    const level = normalised ? fluxAt(span, value) : value;
    const colour = scaleColour(colorScale, Math.max(0, (value - ends[0]) / (ends[1] - ends[0])));
    return isolines(map, level).map((points): Feature => ({
      layer: 'contours',
      label: levelLabel(level, unit, span),
      colour,
      points,
    }));
  });
  const [from, to] = ends.map((end) => formatQuantity(end, normalised ? '' : unit));
  const lacksSpan = normalisedLevels && !span;
  return {
    features: [...contours, ...outlines, ...(isFlux ? separatrix(map, outlines, unit, span) : [])],
    key: {
      label: normalised ? 'ψN' : flatten(tex(templateLabel(spec.graph, 'value'))),
      colours: bandColours(colorScale, 16),
      from,
      to,
    },
    remarks: lacksSpan
      ? [
          `${layer.file.fileName} does not give the flux on axis and at the boundary here, so its levels are even steps.`,
        ]
      : [],
  };
}

/**
 * Gives features the colour of their file, to tell several files apart. The machine keeps its own
 * colours.
 */
function inFileColour(features: Feature[], { file }: Layer, request: LayeredRequest): Feature[] {
  const colour = seriesColour(file.position, request.spec.scheme);
  return features.map((feature) => ({
    ...feature,
    label: `${file.fileName}: ${feature.label}`,
    colour: ['vessel', 'coils', 'limiter'].includes(feature.layer) ? undefined : colour,
  }));
}

/** The other graphs of a map's file, at the time of that map. */
function companionsOf(
  { file, time }: Layer,
  { spec, companions }: LayeredRequest,
  reader: Reader,
): Map<string, Content> {
  return new Map(
    Object.entries(companions).map(([key, all]) => {
      const files = all.filter(({ fileId }) => fileId === file.fileId);
      const graph = findTemplate(key)!;
      return [key, gatherContent({ ...spec, graph, files, time: time ?? spec.time }, reader)];
    }),
  );
}

/** Composes the layered view. It returns undefined until all the data has arrived. */
export function composeLayered(
  request: LayeredRequest,
  reader: Reader,
): LayeredPicture | undefined {
  const spec = { ...request.spec, referenceId: undefined, pinnedTime: undefined, x: undefined };
  const base = gatherContent(spec, reader);
  const overlay = compare(base.layers, spec);
  const axes = {
    r: quantityOf('r', overlay, spec.graph),
    z: quantityOf('z', overlay, spec.graph),
  };
  const isCrossSection = axes.r.unit === 'm' && axes.z.unit === 'm';
  const maps = base.layers.flatMap((layer) => {
    if (layer.frame.kind !== 'map') return [];
    const companions = isCrossSection
      ? companionsOf(layer, { ...request, spec }, reader)
      : new Map<string, Content>();
    return [{ layer, map: layer.frame, companions }];
  });
  const contents = [base, ...maps.flatMap(({ companions }) => [...companions.values()])];
  if (contents.some(({ status }) => status.loading)) return undefined;

  const several = base.layers.length > 1;
  const pictures = maps
    .filter(({ layer }) => !layer.lacks)
    .map(({ layer, map, companions }) => {
      const companion: Companion = (key) => companions.get(key)?.layers[0];
      const picture = filePicture(layer, map, companion, request);
      return several
        ? { ...picture, features: inFileColour(picture.features, layer, request) }
        : picture;
    });
  const features = pictures.flatMap((picture) => picture.features);
  const points = features.flatMap((feature) =>
    feature.layer === 'contours' ? [] : pointsOf(feature.points),
  );
  const boundsAlong = (axis: 'r' | 'z'): Interval =>
    drawable(
      union([
        ...maps.map(({ map }) => extentOf(map[axis])),
        extentOf(points.map((point) => point[axis === 'r' ? 0 : 1])),
      ]),
    );
  return {
    features,
    solids:
      request.solid && isCrossSection
        ? pictures.flatMap((picture) => solidsOf(picture.features))
        : [],
    bounds: { r: boundsAlong('r'), z: boundsAlong('z') },
    axes,
    isCrossSection,
    timeline: timelineOf(base.framesByFile),
    key: several ? undefined : pictures[0]?.key,
    remarks: [...overlay.remarks, ...pictures.flatMap((picture) => picture.remarks)],
    failures: contents.flatMap(({ status }) => status.failures),
  };
}

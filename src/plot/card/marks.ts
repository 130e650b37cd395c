/** Gives each layer of a card its colour, line style and name. */
import type { MapFrame, Series } from '../../model/graphs/arrays.ts';
import { isTimeMap, kindOf } from '../../model/graphs/kinds.ts';
import { withoutTarget } from '../../model/graphs/targets.ts';
import { formatQuantity } from '../axis/quantity.ts';
import { union } from '../axis/range.ts';
import { SERIES_COLOUR_COUNT, seriesColour } from '../colours.ts';
import type { Comparison } from '../compare/comparison.ts';
import { DASHES, SCREEN_COLOURS } from '../figure/style.ts';
import { levelsOver, valueExtent } from '../maps/field.ts';
import type { LineMark, MapMark, Mark } from '../scene.ts';
import { plain, type RichText } from '../text/richText.ts';
import { formatTime, LACKS, placeOf, sharedPlace, type Layer } from './layer.ts';
import type { CardSpec } from './request.ts';

const MAX_MARKED_POINTS = 100;
const MIN_POINT_SIZE = 10;
const HEAT_LEVELS = 48;
const LINE_DASHES = Object.values(DASHES);

const signalCount = ({ frame }: Layer): number =>
  frame.kind === 'lines' ? withoutTarget(frame.series).length : 1;

/** Lists what has been done to a layer, and its time where that is not plain from elsewhere. */
export function notesOf(
  layer: Layer,
  { layers, isDifference }: Comparison,
  spec: CardSpec,
): string[] {
  const { file, lacks, interpolated, pinned, outlines = [] } = layer;
  const place = placeOf(layer);
  const namesPlace = spec.namesTime || layers.some((other) => other.pinned) || !sharedPlace(layers);
  return [
    isDifference && 'minus reference',
    file.flip && 'sign flipped',
    file.shift !== 0 && `shifted ${formatQuantity(file.shift, 's')}`,
    interpolated && !isDifference && 'interpolated',
    lacks
      ? `${LACKS[lacks]} at ${place}`
      : namesPlace && place && `${pinned ? 'pinned at ' : ''}${place}`,
    ...outlines.map(({ part, otherTime, hasFailed }) =>
      hasFailed
        ? `${part} failed to load`
        : otherTime !== undefined && `${part} at ${formatTime(otherTime, layer)}`,
    ),
  ].filter((note): note is string => !!note);
}

/**
 * A line's name in the legend. It says whatever sets the line apart, even where the chosen label
 * content alone would not.
 */
function nameOf(layer: Layer, signal: string, comparison: Comparison, spec: CardSpec): RichText {
  const { file } = layer;
  const content = spec.settings.legendLabelContent;
  const family = signalCount(layer) > 1;
  const showFile =
    content === 'fileAndSignal' || (content === 'file' && (!family || spec.files.length > 1));
  const notes = notesOf(layer, comparison, spec);
  const parts = [
    showFile && file.fileName,
    (content !== 'file' || family) && (signal || spec.graph.name),
  ].filter(Boolean);
  return [
    ...plain(parts.join(' · ')),
    ...(notes.length > 0 ? plain(` (${notes.join(', ')})`) : []),
  ];
}

function lineMarks(
  layer: Layer,
  all: Series[],
  comparison: Comparison,
  spec: CardSpec,
): LineMark[] {
  const { settings, scheme, graph } = spec;
  const { drawnAs, horizontal } = kindOf(graph);
  const { position } = layer.file;
  // In a family, colour tells the signals apart and dashes the files.
  const family = comparison.layers.some((each) => signalCount(each) > 1);
  const dashesFiles = family && spec.files.length > 1;
  const width = drawnAs === 'points' ? 0 : settings.lineWidth * (layer.pinned ? 0.75 : 1);
  const markerSize = settings.lineMarkers && !layer.pinned ? settings.lineMarkersSize : 0;
  return all.map((series, index) => {
    const isPoint = drawnAs === 'points' || series.x.length === 1;
    const hue = family ? index : position;
    // Otherwise dashes tell apart the lines that share a colour.
    const pattern = dashesFiles ? position : Math.floor(hue / SERIES_COLOUR_COUNT);
    const isTarget = index >= withoutTarget(all).length;
    const dash = layer.pinned || isTarget ? DASHES.dot : LINE_DASHES[pattern % LINE_DASHES.length];
    const name = nameOf(layer, series.name, comparison, spec);
    return {
      kind: 'line',
      name:
        isTarget && settings.legendLabelContent === 'file'
          ? [...name, ...plain(' · target')]
          : name,
      series,
      sorted: horizontal === 'time',
      isBlank: !!layer.lacks,
      colour: seriesColour(hue, scheme),
      width,
      dash: dash.map((part) => part * width),
      // Markers along an outline would bury it.
      markerSize: isPoint
        ? Math.max(MIN_POINT_SIZE, settings.lineMarkersSize) * (layer.pinned ? 0.6 : 1)
        : drawnAs === 'curves' || isTarget
          ? 0
          : markerSize,
      markerLimit: isPoint ? Infinity : MAX_MARKED_POINTS,
    };
  });
}

function mapMark(layer: Layer, frame: MapFrame, comparison: Comparison, spec: CardSpec): MapMark {
  const { settings, scheme } = spec;
  const { layers, isDifference } = comparison;
  const alone = layers.filter(({ pinned }) => !pinned).length === 1;
  const scale = isDifference ? 'diverging' : settings.colorScale;
  // Files differ in the offset of their flux, so each has its own levels, which its pinned frame shares.
  const extent = union(
    layers.flatMap((other) =>
      other.file === layer.file && other.frame.kind === 'map'
        ? [other.extent?.colour ?? valueExtent(other.frame)]
        : [],
    ),
  );
  const aboutZero =
    isDifference || (scale === 'diverging' && !layer.isLog && extent[0] < 0 && extent[1] > 0);
  // Isolines would bury a spectrogram, whose every node differs from the next.
  const isHeat = isTimeMap(kindOf(spec.graph));
  const style = isHeat ? 'heat' : alone && !layer.pinned ? settings.contourStyle : 'single-color';
  const pinnedColour =
    alone && settings.contourStyle === 'filled' ? '#000000' : SCREEN_COLOURS[scheme].foreground;
  return {
    kind: 'map',
    name: nameOf(layer, '', comparison, spec),
    frame,
    isBlank: !!layer.lacks,
    levels: levelsOver(extent, isHeat ? HEAT_LEVELS : settings.contourLevels, aboutZero),
    style,
    scale,
    colour: layer.pinned ? pinnedColour : seriesColour(layer.file.position, scheme),
  };
}

export function marksOf(comparison: Comparison, spec: CardSpec): Mark[] {
  return comparison.layers.flatMap((layer): Mark[] =>
    layer.frame.kind === 'map'
      ? [mapMark(layer, layer.frame, comparison, spec)]
      : lineMarks(layer, layer.frame.series, comparison, spec),
  );
}

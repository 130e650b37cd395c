/** Makes the layer of a map over time, such as a spectrogram. */
import { axisNotesOf } from '../../model/graphs/apiNames.ts';
import type { Interval, MapFrame, TimeMapArrays } from '../../model/graphs/arrays.ts';
import { kindOf } from '../../model/graphs/kinds.ts';
import { ends } from '../axis/range.ts';
import { valueExtent } from '../maps/field.ts';
import { memoise } from '../memo.ts';
import { flippedFrame, shifted } from './adjust.ts';
import type { Layer } from './layer.ts';
import type { CardSpec, PlottedFile } from './request.ts';

/** Logarithmic colours reach this far below the greatest value, since the least is often only rounding. */
const MAX_DECADES = 10;

/** A window keeps the colours and the axes of the whole map. */
const placed = memoise((window: TimeMapArrays, whole: TimeMapArrays, shift: number): MapFrame => {
  const [min, max] = valueExtent(whole.map);
  return {
    ...window.map,
    r: shifted(window.map.r, shift),
    range: [whole.isLog ? Math.max(min, max - MAX_DECADES) : min, max],
    bounds: [whole.timeRange.map((time) => time + shift) as Interval, ends(whole.map.z)],
  };
});

export function timeMapLayer(
  { graph }: CardSpec,
  file: PlottedFile,
  whole: TimeMapArrays,
  window: TimeMapArrays,
): Layer {
  const frame = placed(window, whole, file.shift);
  return {
    file,
    axes: axisNotesOf(kindOf(graph), whole),
    frame: file.flip ? flippedFrame(frame) : frame,
    timeRange: frame.bounds![0],
    isLog: whole.isLog,
    decimated: window.framesPerColumn > 1,
  };
}

/** What the page tells the plot worker about a card, and what it hears back. */
import type { GraphArrays, Interval } from '../../model/graphs/arrays.ts';
import type { GraphSettings } from '../../model/graphs/settings.ts';
import type { GraphTemplate } from '../../model/graphs/template.ts';
import type { Scheme } from '../colours.ts';
import type { Size } from '../figure/figure.ts';
import type { PlotArea } from '../figure/shapes.ts';
import type { Pixels } from '../gl/rasteriser.ts';
import type { GraphAddress } from '../load/download.ts';

export interface Source extends GraphAddress {
  fileId: string;
  fileName: string;
  /** Its place in the selection, which gives it the same colour on every card. */
  position: number;
  /** Added to its times [s]. */
  shift: number;
  flip: boolean;
}

export interface CardView {
  /** Ranges that are left out follow the data. */
  x?: Interval;
  y?: Interval;
  /** This trace shows all of its time, although the page has a window. */
  whole?: boolean;
  logX?: boolean;
  logY?: boolean;
  /** The timeline's opening if left out. */
  time?: number;
  pinnedTime?: number;
  slice?: number;
  /** Show the files themselves although there is a reference. */
  overlay?: boolean;
}

export interface CardSpec extends CardView {
  graph: GraphTemplate;
  sources: Source[];
  /** The file that the others are compared with. */
  referenceId?: string;
  playing: boolean;
  settings: GraphSettings;
  scheme: Scheme;
  /** The legend gives the time of every frame, as it must where no slider or title does. */
  namesTime?: boolean;
}

export interface CardRequest extends CardSpec, Size {
  id: string;
  /** Device pixels per CSS pixel. */
  ratio: number;
  /** Shown in place of what the sources hold, as in a preview. */
  arrays?: GraphArrays;
}

export interface Failure {
  fileName: string;
  message: string;
}

export interface Timeline {
  /** The frame times of all files, shifted and merged. */
  times: Float64Array;
  /** Seconds, unless the frames are numbered. */
  unit: string;
  /** The time on show until one is chosen. */
  opening: number;
  slices?: { values: Float64Array; unit: string };
}

export interface CardStatus {
  /** `first`: no picture yet; `frames`: the picture is of another time; `detail`: it will get finer. */
  loading?: 'first' | 'frames' | 'detail';
  /** The highest count of failed attempts among the files still being tried, and how many files. */
  retries: number;
  retryingFiles: number;
  failures: Failure[];
  /** Results of the comparison, or why there is none. */
  remarks: string[];
}

export interface CardReply {
  id: string;
  status: CardStatus;
  /** Left out while there is nothing new to show. Its size is in device pixels. */
  picture?: { pixels: Pixels; size: Size; area: PlotArea };
  /** Sent when it changes. */
  timeline?: Timeline;
}

export interface Painted {
  replies: CardReply[];
  /** Holds their pixels, where those are not bitmaps. The next request should bring it back. */
  buffer?: ArrayBuffer;
}

export interface Readout {
  /** The point in CSS pixels. */
  at: [x: number, y: number];
  place: string;
  rows: { colour?: string; name: string; value: string }[];
}

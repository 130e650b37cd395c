/** These are the messages about a card that pass between the page and the plot worker. */
import type { GraphArrays, Interval } from '../../model/graphs/arrays.ts';
import type { GraphSettings } from '../../model/graphs/settings.ts';
import type { GraphTemplate } from '../../model/graphs/template.ts';
import type { Flag } from '../../model/simulation/flags.ts';
import type { Scheme } from '../colours.ts';
import type { Size } from '../figure/figure.ts';
import type { PlotArea } from '../figure/primitives.ts';
import type { Pixels } from '../gl/rasteriser.ts';
import type { GraphAddress } from '../load/download.ts';
import type { Place, Shared } from '../wall/grid.ts';

/** A selected file that is mapped to a card's graph, with the user's adjustments to it. */
export interface PlottedFile extends GraphAddress {
  fileId: string;
  fileName: string;
  /** The file's position in the selection, which gives it the same colour on every card. */
  position: number;
  /** The shift that is added to the file's times [s]. */
  shift: number;
  flip: boolean;
  /** The limits that the file's run reached. */
  flags?: Flag[];
}

/** This stands for the file of a plot whose arrays are given in its request. */
export const NO_FILE: PlottedFile = {
  fileId: '',
  fileName: '',
  url: '',
  version: '',
  position: 0,
  shift: 0,
  flip: false,
};

export interface CardView {
  /** Ranges that are left out follow the data. */
  x?: Interval;
  y?: Interval;
  /** This trace shows all of its time, although the page has a window. */
  whole?: boolean;
  logX?: boolean;
  logY?: boolean;
  /** The time on show. Without one, the card shows the opening time of its timeline. */
  time?: number;
  pinnedTime?: number;
  slice?: number;
  /** The card shows the files themselves, and not their differences from the reference. */
  overlay?: boolean;
  /** The card shows its statistics, and the values at two places along its horizontal axis. */
  readOff?: boolean;
  cursors?: [a: number, b: number];
}

/** An outline comes from a graph of curves, in the files that are mapped to it. */
export interface OutlineSource {
  part: 'boundary' | 'limiter' | 'vessel';
  graph: GraphTemplate;
  files: PlottedFile[];
}

/** The panels of a wall depend on each other, so this one name reports them all as stale. */
export const ALL_PANELS = 'all panels';

/** A panel's place on the wall. */
export interface Panel extends Place {
  /** The start of the panel's caption, which its time and its notes follow where they are needed. */
  title: string;
  /** This is what sets the title apart from the others, for a panel that is too narrow for all of it. */
  shortTitle?: string;
  /** The panel's colours follow its own values, whatever the others show. */
  keepsColours?: boolean;
}

export interface CardSpec extends CardView {
  graph: GraphTemplate;
  files: PlottedFile[];
  /** The file that the others are compared with. */
  referenceId?: string;
  /** The reference gives this profile against another coordinate, on another card. */
  hasReferenceElsewhere?: boolean;
  /** These come first among the card's remarks. */
  notes?: string[];
  playing: boolean;
  settings: GraphSettings;
  scheme: Scheme;
  /** The legend gives the time of every frame, as it must where no slider or title does. */
  namesTime?: boolean;
  /** These are drawn over a map in R and Z. */
  outlines?: OutlineSource[];
  panel?: Panel;
}

export interface CardRequest extends CardSpec, Size {
  id: string;
  /** The number of device pixels in one CSS pixel. */
  ratio: number;
  /** These arrays are shown in place of the files' own, as in a preview. */
  arrays?: GraphArrays;
}

export interface Failure {
  fileName: string;
  message: string;
}

export interface Timeline {
  /** The frame times of all files, shifted and merged. */
  times: Float64Array;
  /** The unit of the times is seconds, unless the frames are numbered. */
  unit: string;
  /** The time on show until one is chosen. */
  opening: number;
  slices?: { values: Float64Array; unit: string };
}

export interface CardStatus {
  /**
   * What the card is waiting for: its `first` picture, the `frames` of another time than that on
   * show, or finer `detail`.
   */
  loading?: 'first' | 'frames' | 'detail';
  /** The highest count of failed attempts among the files still being tried, and how many files. */
  retries: number;
  retryingFiles: number;
  failures: Failure[];
  /** The results of the comparison, or the reasons why there is none. */
  remarks: string[];
}

export interface CardReply {
  id: string;
  status: CardStatus;
  /** The picture is left out while there is nothing new to show. Its size is in device pixels. */
  picture?: { pixels: Pixels; size: Size; area: PlotArea };
  /** The timeline is sent only when it changes. */
  timeline?: Timeline;
  /** What a panel's wall shares, which decides the sizes of all panels. */
  shared?: Shared;
}

export interface Painted {
  replies: CardReply[];
  /**
   * This buffer holds the replies' pixels, unless they are bitmaps. The next request should bring
   * it back.
   */
  buffer?: ArrayBuffer;
}

export interface Readout {
  /** The point that is read, in CSS pixels. */
  at: [x: number, y: number];
  place: string;
  rows: { colour?: string; name: string; value: string }[];
}

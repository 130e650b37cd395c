/** The plot worker's answers when numbers are read off a card. */
import type { Statistics } from '../../model/api/readOff.ts';
import type { Interval } from '../../model/graphs/arrays.ts';

export interface LineLabel {
  /** The name says if the line is shifted, flipped, pinned or a difference. */
  name: string;
  colour: string;
  xUnit: string;
  unit: string;
}

/** What the numbers were read from. */
export interface Heading {
  range: Interval;
  isZoomed: boolean;
  xLabel: string;
  xUnit: string;
  /** The time of a profile's frame, as text, if all lines have the same. */
  frame?: string;
  isDifference: boolean;
  hasAssumedUnit: boolean;
}

export interface Reading<Numbers> {
  heading: Heading;
  rows: (LineLabel & Numbers)[];
}

export type StatisticsReading = Reading<Statistics>;
/** Each row has a value for each cursor. */
export type CursorReading = Reading<{ values: (number | null)[] }>;

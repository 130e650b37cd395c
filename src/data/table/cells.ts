/** Splits a line into cells. */
import { dsvFormat } from 'd3-dsv';
import { memoised } from '../memo.ts';

/** In order of preference. A space stands for any run of spaces and tabs. */
export const DELIMITERS = [';', '\t', '|', ',', ' '] as const;
export type Delimiter = (typeof DELIMITERS)[number];

export type Splitter = (text: string) => string[];

/** A date and its time of day are one cell, and so is a quoted text. */
const WORD = /"[^"]*"(?![^ \t])|\d{4}-\d\d-\d\d \d\d:[^ \t]+|[^ \t]+/g;
const REMARK = /(?<=\d)[ \t]{1,80}# .*/;

function splitAtSpaces(text: string): string[] {
  const words = text.match(WORD) ?? [];
  return text.includes('"') ? words.map((word) => word.replace(/^"(.*)"$/, '$1')) : words;
}

function splitAt(delimiter: Delimiter): Splitter {
  const format = dsvFormat(delimiter);
  // The library takes a quote only as the first and last character of a cell.
  const paddedCell = new RegExp(`(?<=^|[${delimiter}]) *("[^"]*") *(?=[${delimiter}]|$)`, 'g');
  const cell = `(?:"[^"]*(?:""[^"]*)*"|[^"${delimiter}][^${delimiter}]*|)`;
  const soundLine = new RegExp(`^${cell}(?:[${delimiter}]${cell})*$`);
  function splitQuoted(written: string): string[] {
    const text = written.replace(paddedCell, '$1');
    // The library would take whatever follows a closing quote for the delimiter.
    return soundLine.test(text) ? format.parseRows(text)[0] : [text];
  }
  return (text) => {
    const cells = text.includes('"') ? splitQuoted(text) : text.split(delimiter);
    for (let i = 0; i < cells.length; i++) cells[i] = cells[i].trim();
    return cells;
  };
}

export const splitterFor = memoised((delimiter: Delimiter): Splitter => {
  const split = delimiter === ' ' ? splitAtSpaces : splitAt(delimiter);
  return (text) =>
    split(text.includes('# ') && !text.includes('"') ? text.replace(REMARK, '') : text);
});

/** Counts the cells up to the last that is not empty. */
export const usedWidth = (cells: string[]): number => cells.findLastIndex(Boolean) + 1;

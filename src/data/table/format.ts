/** CSV, TSV and columns of text. Each column is a dataset, with its unit as an attribute. */
import { isSameUnit } from '../../model/units/convert.ts';
import { parseUnit } from '../../model/units/parse.ts';
import type { Format, StoredArray } from '../containers/container.ts';
import { refusedBySignature } from '../containers/refusals.ts';
import { headOf } from '../containers/text.ts';
import { kindOfText } from '../containers/textKinds.ts';
import { asPathName, TreeContainer, unreadableArray } from '../containers/treeContainer.ts';
import type { Column } from './column.ts';
import type { Heading } from './headings.ts';
import { MAX_TEXT_BYTES, pastLimit } from './limits.ts';
import { ambiguous, detached, quoted } from './lines.ts';
import { LOCAL_DATE, TIME_OF_DAY, ZONED_DATE } from './numbers.ts';
import { readTables } from './readTables.ts';
import { findStart } from './start.ts';
import type { Table } from './table.ts';

/** A column's texts are made when they are asked for, up to this many. */
const MAX_LISTED_TEXTS = 1_000_000;

/** One column of a table, as it is presented. */
interface Member extends Heading {
  table: Table;
  place: number;
}

/** Returns the unit of a column, which its header or its cells may state. */
function unitOf({ name, unit, table, place }: Member, origin = 0): string | undefined {
  const { notation } = table.columns[place];
  if (notation === ZONED_DATE || notation === LOCAL_DATE) {
    const date = new Date(origin * 1000).toISOString().replace('.000Z', '');
    return `s since ${date}${notation === ZONED_DATE ? 'Z' : ''}`;
  }
  if (notation === TIME_OF_DAY) return 's';
  if (unit && notation && !isSameUnit(unit, notation)) {
    throw ambiguous(
      table.firstLine,
      `gives ${quoted(name)} in ${notation}, but the header says ${unit}. Remove one of them.`,
    );
  }
  return unit ?? (notation || undefined);
}

function problemOf({ isText, firstWord, numberCount }: Column): string | undefined {
  if (!isText) return numberCount === 0 ? 'it is empty' : undefined;
  if (!firstWord) return 'it holds times of day that pass midnight, which count as text';
  return /^\d+[./]\d+[./]\d/.test(firstWord.text)
    ? 'it holds dates as text, whose order of day and month is unknown; write them as 2024-05-31'
    : 'it holds text, not numbers';
}

class TableContainer extends TreeContainer {
  readonly #textColumns = new Map<string, Member>();

  addColumns(group: string, members: Member[], origin: number | undefined): void {
    // This is how HDF5 marks a table, whose columns have an order.
    this.addGroup(group || '/', { CLASS: 'TABLE' });
    const counts = new Map<string, number>();
    for (const { name } of members) counts.set(name, (counts.get(name) ?? 0) + 1);
    for (const member of members) {
      const { name, table, place } = member;
      const column = table.columns[place];
      if (!name && column.numberCount + column.wordCount === 0) continue;
      const stem = `${group}/${asPathName(detached(name) || `column ${place + 1}`)}`;
      const isRepeated = name !== '' && counts.get(name)! > 1;
      let path = isRepeated ? `${stem} (1)` : stem;
      for (let copy = 2; this.entry(path); copy++) path = `${stem} (${copy})`;

      const problem = problemOf(column);
      const shape = [table.rowCount];
      const array: StoredArray = problem
        ? unreadableArray(column.isText ? 'text' : 'float64', problem, shape)
        : {
            shape,
            type: 'float64',
            read: ({ start, count }) => table.read(place, start[0], count[0]),
          };
      const units = problem ? undefined : unitOf(member, origin);
      this.addArray(path, array, { units, long_name: isRepeated ? name : undefined });
      if (column.isText && column.numberCount === 0) this.#textColumns.set(path, member);
    }
  }

  override texts(path: string): string[] | undefined {
    const { table, place = 0 } = this.#textColumns.get(path) ?? {};
    const codes = table?.columns[place].labels;
    if (!table || !codes || table.rowCount > MAX_LISTED_TEXTS) return undefined;
    const labels = [...codes.keys()];
    return Array.from(table.read(place, 0, table.rowCount), (code) => labels[code] ?? '');
  }
}

const membersOf = (table: Table): Member[] =>
  table.columns.map((_, place) => ({ name: '', ...table.header?.columns[place], table, place }));

/** Returns the one quantity of each table, if all are blocks headed `# name | unit`. */
function asBlocks(tables: Table[]): Member[] | undefined {
  const members = tables.flatMap((table) => {
    const place = table.columns.length - 1;
    const block = place === 0 || table.isCounted ? table.header?.block : undefined;
    return block ? [{ ...block, table, place }] : [];
  });
  // Alone, `# time | Ip` names two columns.
  const isSure =
    tables.length > 1 ||
    members.every(({ unit, place }) => place === 0 || !unit || parseUnit(unit));
  return members.length === tables.length && isSure ? members : undefined;
}

export const tableFormat: Format = {
  name: 'Table of text',
  matches: (file) =>
    !refusedBySignature(file) &&
    kindOfText(headOf(file)) === 'plain' &&
    findStart(file) !== undefined,
  open(file) {
    if (file.size > MAX_TEXT_BYTES) throw pastLimit(`${MAX_TEXT_BYTES / 2 ** 30} GiB`);
    const { tables, shared } = readTables(file, findStart(file)!);
    const container = new TableContainer();
    const blocks = asBlocks(tables);
    if (blocks) container.addColumns('', blocks, shared.origin);
    for (const table of blocks ? [] : tables) {
      const group = tables.length > 1 ? `/lines ${table.firstLine}-${table.lastLine}` : '';
      container.addColumns(group, membersOf(table), shared.origin);
    }
    return container;
  },
};

import fc from 'fast-check';
import { expect, test } from 'vitest';
import { cellsOf, parseNotebook, type Cell } from '../../src/model/notebook/content.ts';
import { mergeCells as mergeWithClashes } from '../../src/model/notebook/merge.ts';
import { mergeText } from '../../src/model/notebook/mergeText.ts';

const mergeCells = (base: Cell[], mine: Cell[], theirs: Cell[]) =>
  mergeWithClashes(base, mine, theirs).cells;

/** `a b1` is the cell `a` with the text `a`, and the cell `b` with the text `b1`. */
const cells = (text: string): Cell[] =>
  text.split(' ').map((source) => ({ id: source[0], cell_type: 'code', source }));
const texts = (list: Cell[]) => list.map(({ source }) => source as string);

test.each([
  ['edits of different cells', 'a1 b c', 'a b c2', 'a1 b c2'],
  ['the same edit', 'a1 b c', 'a1 b c', 'a1 b c'],
  ['edits of one cell', 'a b1 c', 'a b2 c', 'a b1\nb2 c'],
  ['additions', 'x a b c y', 'a z b c', 'x a z b c y'],
  ['deletions', 'a c', 'b c', 'c'],
  ['a deletion and an edit', 'a c', 'a b2 c', 'a b2 c'],
  ['my move and their edit', 'c a b', 'a b2 c', 'c a b2'],
  ['their move and my addition', 'a x b c', 'b c a', 'b c a x'],
])('from a b c, %s are joined', (_name, mine, theirs, merged) => {
  expect(texts(mergeCells(cells('a b c'), cells(mine), cells(theirs))).join(' ')).toBe(merged);
});

test('outputs come from whoever ran the cell, unless the other changed its text', () => {
  const [base] = cells('a');
  const ran = { ...base, outputs: [{ text: '1' }] };
  const edited = { ...base, source: 'a1' };
  expect(mergeCells([base], [ran], [base])).toEqual([ran]);
  expect(mergeCells([base], [base], [ran])).toEqual([ran]);
  expect(mergeCells([base], [ran], [edited])).toEqual([edited]);
});

test('whatever two people do, each text that they wrote or both kept is there exactly once', () => {
  const base = cells('a b c d e');
  const version = (who: string, added: string[]) =>
    fc
      .tuple(fc.shuffledSubarray([...texts(base), ...added]), fc.subarray(texts(base)))
      .map(([ids, edited]) => ids.flatMap((id) => cells(edited.includes(id) ? id + who : id)));
  const property = fc.property(
    version('1', ['m', 'n']),
    version('2', ['s', 't']),
    (mine, theirs) => {
      const merged = mergeCells(base, mine, theirs);
      const written = [...texts(mine), ...texts(theirs)].filter(
        (text) => !texts(base).includes(text),
      );
      const kept = texts(base).filter(
        (text) => texts(mine).includes(text) && texts(theirs).includes(text),
      );
      expect(
        texts(merged)
          .flatMap((text) => text.split('\n'))
          .toSorted(),
      ).toEqual([...written, ...kept].toSorted());
      expect(new Set(merged.map(({ id }) => id)).size).toBe(merged.length);
      expect(mergeCells(base, base, theirs)).toEqual(theirs);
      expect(mergeCells(base, mine, base)).toEqual(mine);
    },
  );
  fc.assert(property, { seed: 9, numRuns: 500 });
});

test.each([
  ['different lines', 'a\nb', 'a1\nb', 'a\nb2', 'a1\nb2', false],
  ['different words of a line', 'f(1, 2)', 'f(3, 2)', 'f(1, 4)', 'f(3, 4)', false],
  ['lines added at one place', 'a', 'a\nb = 1', 'a\nc = 2', 'a\nb = 1\nc = 2', false],
  ['the same edit and one more', 'a\nb', 'a1\nb', 'a1\nb2', 'a1\nb2', false],
  ['a deleted line and its edit', 'a\nb\nc', 'a\nc', 'a\nb2\nc', 'a\nb2\nc', false],
  ['one number', 'x = 1.5e-3', 'x = 2.5e-3', 'x = 1.5e-6', 'x = 2.5e-3\nx = 1.5e-6', true],
  ['a number and its sign', 'x = 1', 'x = -1', 'x = 2', 'x = -1\nx = 2', true],
  ['one of two edited lines', 'a\nb', 'a1\nb1', 'a\nb2', 'a1\nb1\nb2', true],
  ['an empty cell', '', '😀 a', 'Ψ', '😀 a\nΨ', false],
])('in one cell, edits of %s are joined', (_name, base, mine, theirs, text, hasConflict) => {
  expect(mergeText(base, mine, theirs)).toEqual({ text, hasConflict });
});

test('whatever two people do to the lines of a cell, each line that they wrote is there exactly once', () => {
  const base = ['a', 'b', 'c', 'd', 'e'];
  const version = (who: string) =>
    fc
      .array(fc.nat(3), { minLength: 5, maxLength: 5 })
      .map((choices) =>
        base.flatMap(
          (line, index) => [[line], [], [line + who], [line, `new${line}${who}`]][choices[index]],
        ),
      );
  const property = fc.property(version('1'), version('2'), (mine, theirs) => {
    const merged = mergeText(...[base, mine, theirs].map((lines) => lines.join('\n'))).text;
    const written = [...mine, ...theirs].filter((line) => !base.includes(line));
    const kept = base.filter((line) => mine.includes(line) && theirs.includes(line));
    expect(merged.split('\n').filter(Boolean).toSorted()).toEqual([...written, ...kept].toSorted());
  });
  fc.assert(property, { seed: 15, numRuns: 2000 });
});

test('the lines of a printed output are joined as they are', () => {
  const outputs = [{ output_type: 'stream', name: 'stdout', text: ['1\n', '2\n'] }];
  const [cell] = cellsOf({ cells: [{ cell_type: 'code', source: '', outputs }] });
  expect(cell.outputs).toEqual([{ ...outputs[0], text: '1\n2\n' }]);
});

test('cells with no id, or the same one, get ids of their own', () => {
  const given = [{}, { id: 'x' }, { id: 'x' }, { id: 'cell-0' }].map((cell) => ({
    ...cell,
    source: '',
  }));
  expect(cellsOf({ cells: given }).map(({ id }) => id)).toEqual(['cell-0', 'x', 'x-2', 'cell-0-2']);
});

test.each([
  ['{"nbformat": 3}', /format 3, not 4/],
  ['null', /not a notebook/],
  ['print(1)', /JSON in UTF-8/],
])('the file %s is refused with its cause', (text, cause) => {
  expect(() => parseNotebook(text)).toThrow(cause);
});

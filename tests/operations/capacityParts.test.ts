import { readFileSync } from 'node:fs';
import { setImmediate } from 'node:timers/promises';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import {
  array,
  commaSeparated,
  matrix,
  textBetween,
  totalLength,
} from '../../src/data/graphs/jsonText.ts';
import { FairQueue } from '../../src/server/fairQueue.ts';
import { checkJsonBounds } from '../../src/server/http/jsonBounds.ts';
import { writeJsonFile } from '../../src/server/http/jsonFile.ts';
import { scratchPath } from '../support/hdf5.ts';

const SEED = 1;

test('a fair queue keeps its limits, and does all the work that is still wanted', async () => {
  const job = fc.record({ id: fc.constantFrom('a', 'b', 'c'), leaves: fc.boolean() });
  const limit = fc.integer({ min: 1, max: 3 });
  const property = fc.asyncProperty(
    fc.array(job, { maxLength: 30 }),
    limit,
    limit,
    async (jobs, inAll, forEach) => {
      const queue = new FairQueue({ inAll, forEach });
      const running: string[] = [];
      const outcomes = jobs.map(({ id, leaves }) => {
        const caller = new AbortController();
        const outcome = queue.run({ id, signal: caller.signal }, async () => {
          expect(running.push(id)).toBeLessThanOrEqual(inAll);
          expect(running.filter((other) => other === id).length).toBeLessThanOrEqual(forEach);
          await setImmediate();
          running.splice(running.indexOf(id), 1);
          return 'done';
        });
        if (leaves) caller.abort('gone');
        return outcome.catch((reason) => reason);
      });
      for (const [index, outcome] of (await Promise.all(outcomes)).entries()) {
        expect(jobs[index].leaves ? ['done', 'gone'] : ['done']).toContain(outcome);
      }
    },
  );
  await fc.assert(property, { seed: SEED });
});

test('requesters take turns in a fair queue, however much each has asked for', async () => {
  const queue = new FairQueue({ inAll: 1, forEach: 1 });
  let order = '';
  await Promise.all(Array.from('aaaabbc', (id) => queue.run({ id }, async () => (order += id))));
  expect(order).toBe('abcabaa');
});

test('the text of numbers is the same wherever it is cut', () => {
  const rows = fc
    .integer({ min: 1, max: 4 })
    .chain((width) => fc.array(fc.array(fc.double(), { minLength: width, maxLength: width })));
  const property = fc.property(
    rows,
    fc.array(fc.double()),
    fc.integer({ min: 1, max: 9 }),
    (grid, line, step) => {
      const tokens = commaSeparated([
        matrix(Float64Array.from(grid.flat()), grid[0]?.length),
        array(Float64Array.from(line)),
      ]);
      let text = '';
      for (let at = 0; at < totalLength(tokens); at += step)
        text += textBetween(tokens, at, at + step);
      expect(`[${text}]`).toBe(JSON.stringify([grid, line]));
    },
  );
  fc.assert(property, { seed: SEED });
});

test('JSON that is written in pieces is what JSON.stringify gives', () => {
  const path = scratchPath('value.json');
  const long = Array.from({ length: 600 }, (_, step) => ({ step }));
  const property = fc.property(fc.jsonValue({ stringUnit: 'binary' }), (value) => {
    writeJsonFile(path, { value, long });
    expect(readFileSync(path, 'utf8')).toBe(JSON.stringify({ value, long }));
  });
  fc.assert(property, { seed: SEED });
});

test('brackets and quotes inside a string do not count as nesting', () => {
  const awkward = fc.string({ unit: fc.constantFrom('[', '{', ']', '"', '\\', 'ψ') });
  const property = fc.property(awkward, (text) => {
    const nested = (depth: number) =>
      Buffer.from(`[${JSON.stringify(text)},${'['.repeat(depth - 1)}${']'.repeat(depth)}`);
    expect(() => checkJsonBounds(nested(200))).not.toThrow();
    expect(() => checkJsonBounds(nested(201))).toThrow('more than 200 deep');
  });
  fc.assert(property, { seed: SEED });
});

import fc from 'fast-check';
import { expect, test } from 'vitest';
import { letterOf } from '../../src/plot/export/letteredRequest.ts';
import { MovieExtents, steadyContents } from '../../src/plot/export/movie/extents.ts';
import { clockOf, layOutFrame } from '../../src/plot/export/movie/frame.ts';
import { movieTimes } from '../../src/plot/export/movie/request.ts';
import { flatten } from '../../src/plot/text/richText.ts';
import { card, check, frames, linspace, map, measure, number, series } from './support.ts';

/** Lays out a movie whose panels `cardsAt` gives for each time. */
function sheetsOf(times: number[], cardsAt) {
  const all = times.map((time) =>
    cardsAt(time).map((each, index, { length }) => {
      const panel = { index, count: length, columns: length, title: '' };
      return { ...each, spec: { ...each.spec, panel } };
    }),
  );
  const extents = all[0].map(() => new MovieExtents());
  for (const panels of all)
    panels.forEach(({ comparison, spec }, i) => extents[i].include(comparison, spec));
  const size = { width: 900, height: 500 };
  return all.map((panels, i) =>
    layOutFrame(
      steadyContents(panels, extents),
      { time: times[i], unit: 's', clock: [] },
      size,
      measure,
    ),
  );
}

const maps = (times: number[], heights: number[]) =>
  frames(
    times,
    heights.map((height) => map([1, 2], [0, 1], (r) => height * (r - 1))),
  );

test('a typed range includes the frames at its ends, although they are stored as float32', () => {
  const all = Float64Array.from(Float32Array.of(0.1, 0.2, 0.3, 0.7, 0.9));
  expect(movieTimes(all, { range: [0.2, 0.7], frameRate: 30 })).toEqual(all.slice(1, 4));
});

test('at a speed, each frame of a movie shows the stored time that is nearest to its clock', () => {
  const stored = fc.uniqueArray(fc.integer({ min: 0, max: 100 }), { minLength: 2, maxLength: 6 });
  check(
    fc.property(stored, number(1, 10), (values, speed) => {
      const all = Float64Array.from(values).sort();
      const times = movieTimes(all, { range: [0, 100], speed, frameRate: 10 }) as Float64Array;
      expect(Math.abs(((times.length - 1) * speed) / 10 - (all.at(-1)! - all[0]))).toBeLessThan(
        speed / 10,
      );
      const isNearest = (time, frame) => {
        const clock = all[0] + (frame * speed) / 10;
        return all.every((other) => Math.abs(time - clock) <= Math.abs(other - clock));
      };
      expect(times.every(isNearest)).toBe(true);
    }),
  );
});

test('a movie of too many frames is refused before any is listed', () => {
  const pace = { range: [0, 1], speed: 1e-9, frameRate: 30 };
  expect(movieTimes(linspace(0, 1, 11), pace)).toMatch(
    /30,000,000,001 frames, and can have 20,000/,
  );
});

test('the clock tells apart frames that are microseconds apart', () => {
  const times = linspace(2, 2.00001, 6);
  expect(flatten(clockOf(times, 's')(times[1]))).toBe('t = 2.0000020 s');
});

test('the colours of a difference cover all its frames, and a frame of zeros does not widen them', () => {
  const files = { a: maps([0, 1, 2], [0, 1e-3, 4e-3]), b: maps([0, 1, 2], [0, 0, 0]) };
  const sheets = sheetsOf([0, 1, 2], (time) => [card('MEP', files, { time, referenceId: 'b' })]);
  const ranges = sheets.map(({ panels }) => panels[0].figure.scene.marks[0].levels.range);
  expect(ranges).toEqual([ranges[0], ranges[0], ranges[0]]);
  expect(ranges[0]).toEqual([expect.closeTo(-4e-3, 3), expect.closeTo(4e-3, 3)]);
});

test('the colours of a wall stay when one of its files ends', () => {
  const sheets = sheetsOf([0, 2], (time) => [
    card('MEP', { long: maps([0, 1, 2], [1, 1, 1]) }, { time }),
    card('MEP', { short: maps([0, 1], [5, 5]) }, { time }),
  ]);
  const marks = sheets.map(({ panels }) => panels.map(({ figure }) => figure.scene.marks[0]));
  expect(marks.map(([long]) => long.levels.range)).toEqual([
    [0, 5],
    [0, 5],
  ]);
  expect(marks.map(([, short]) => short.isBlank)).toEqual([false, true]);
});

test.each([false, true])('the axes of a growing profile stand still (logarithmic: %s)', (logY) => {
  const profile = (peak) => ({ kind: 'lines', series: [series([0, 0.5, 1], [peak, peak / 9, 0])] });
  const files = { a: frames([0, 1], [profile(10), profile(5e4)]) };
  const [early, late] = sheetsOf([0, 1], (time) => [card('TE', files, { time, logY })]).map(
    ({ panels }) => panels[0].figure.area,
  );
  expect(early).toEqual(late);
  expect(early.y.range[0]).toBeLessThan(10 / 9);
  expect(early.y.range[1]).toBeGreaterThan(5e4);
});

test('panels after (z) have two letters', () => {
  expect([0, 25, 26, 27, 52].map(letterOf)).toEqual(['a', 'z', 'aa', 'ab', 'ba']);
});

import fc from 'fast-check';
import { expect, test } from 'vitest';
import {
  atSpeed,
  everyFrame,
  stepped,
  timesInLoop,
} from '../../src/web/graphs/playback/stepper.ts';
import { parseTimes } from '../../src/web/graphs/wall/parseTimes.ts';
import { mergeTimelines } from '../../src/web/graphs/wall/timeline.ts';
import { check, linspace, number } from './support.ts';

const times = linspace(0, 0.99, 100);

/** The time on show after each of the given instants [ms]. */
function play(step, frames, instants, time = frames[0]) {
  return instants.map((now) => (time = step(frames, time, now) ?? time));
}

test('at a speed, the frame on show follows the clock however seldom it is drawn', () => {
  const gaps = fc.array(fc.integer({ min: 1, max: 700 }), { maxLength: 30 });
  check(
    fc.property(number(0.01, 3), gaps, (speed, waits) => {
      let now = 0;
      const instants = [0, ...waits.map((wait) => (now += wait))];
      for (const [i, time] of play(atSpeed(speed), times, instants).entries()) {
        const behind = ((speed * instants[i]) / 1000 - time + 1e-9) % 1;
        expect(behind).toBeGreaterThanOrEqual(0);
        expect(behind).toBeLessThan(0.01 + 1e-8);
      }
    }),
  );
});

test('the clock starts again from where the slider is put', () => {
  const step = atSpeed(1);
  play(step, times, [0, 100]);
  expect(play(step, times, [200, 305], times[50])).toEqual([times[50], times[60]]);
});

test('"every frame" skips none when drawing is slow, and keeps to the loop', () => {
  const looped = timesInLoop(times, [0.2, 0.22]);
  expect(play(everyFrame(), looped, [0, 1000, 2000, 3000], 0.9)).toEqual(
    [20, 21, 22, 20].map((i) => times[i]),
  );
});

test('a loop holds its ends though they were stored as float32, and needs two frames', () => {
  expect(timesInLoop(times.map(Math.fround), [0.07, 0.1])).toHaveLength(4);
  expect(timesInLoop(times, [0.985, 5])).toBe(times);
});

test('a step stops at the ends', () => {
  expect([-Infinity, -1, 1, 500].map((count) => stepped(times, 0.501, count))).toEqual(
    [0, 49, 51, 99].map((i) => times[i]),
  );
});

test("the wall's timeline has the times of all panels, and opens where all have data", () => {
  const timeline = (values, unit = 's') => ({
    times: Float64Array.from(values),
    unit,
    opening: values[0],
  });
  expect(
    mergeTimelines([timeline([7, 8], ''), timeline([0, 1, 2]), timeline([1, 1.5]), timeline([])]),
  ).toEqual({
    times: Float64Array.of(0, 1, 1.5, 2),
    unit: 's',
    opening: 1,
  });
});

test.each(['0.2, 0.5 1', '0.2,0.5,1', ' 0.2;\t.5; 1e0, '])('the times "%s" are read', (text) => {
  expect(parseTimes(text)).toEqual({ times: [0.2, 0.5, 1] });
});

test.each([
  ['0,5', 'decimal points'],
  ['0,2; 0,5', 'decimal points'],
  ['0.5 ms', '“ms” is not a number'],
  [' ', 'from 1 to 64'],
])('the times "%s" are refused', (text, reason) => {
  expect(parseTimes(text).error).toContain(reason);
});

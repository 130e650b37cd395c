import { expect, test } from 'vitest';
import { eventLabels, eventLines } from '../../src/plot/figure/events.ts';
import { flatten } from '../../src/plot/text/richText.ts';

const rect = { x: 50, y: 20, width: 400, height: 100 };
const scale = { range: [0, 1], log: false, pixels: [50, 450] };
const events = [
  [0.3, 'Voltage rating'],
  [0.32, 'q limit'],
  [1, 'Disruption'],
  [2, 'Out of view'],
];
const scene = { events: events.map(([x, label]) => ({ x, label, colour: 'blue' })) };

test('events in view get a line each, and close ones share a label', () => {
  expect(eventLines(scene, scale, rect).map(({ points }) => points[0])).toEqual([
    449.5, 178.5, 170.5,
  ]);
  const labels = eventLabels(scene, scale, rect, { fontSize: 10 }, (text) => 5 * text.length);
  expect(labels.map(({ text }) => flatten(text))).toEqual([
    'Disruption',
    'Voltage rating, q limit',
  ]);
  expect(labels[0].x).toBe(450);
});

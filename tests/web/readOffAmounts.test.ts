import { expect, test } from 'vitest';
import { amount, slopeUnit } from '../../src/web/graphs/readOff/amounts.ts';
import { placeAt } from '../../src/web/graphs/readOff/cursorPlaces.ts';

test.each([
  ['A', 's', '2 MA/s'],
  ['m^-3', 'm', '2×10⁶ m⁻³/m'],
  ['1', 's', '2×10⁶ s⁻¹'],
  ['eV', '1', '2 MeV'],
  ['Pa', 'Wb/rad', '2 MPa/(Wb/rad)'],
  ['m', 'm', '2×10⁶'],
])('a slope of %s along %s is written as %s', (unit, xUnit, text) => {
  expect(amount(2e6, slopeUnit({ unit, xUnit }))).toBe(text);
});

test('a cursor has a short place for each pixel, also at epoch times and on a log axis', () => {
  for (const [range, log] of [
    [[-0.3, 0.7], false],
    [[1.7e9, 1.7e9 + 0.01], false],
    [[1e-3, 1e5], true],
  ]) {
    const scale = { range, log, pixels: [40, 540] };
    const places = Array.from({ length: 501 }, (_, i) => placeAt(scale, 40 + i));
    expect([places[0], places[500]]).toEqual(range);
    expect(places.every((place, i) => i === 0 || place > places[i - 1])).toBe(true);
  }
  expect(placeAt({ range: [0, 1], log: false, pixels: [0, 333] }, 100)).toBe(0.3);
});

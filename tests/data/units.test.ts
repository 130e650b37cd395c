import { expect, test } from 'vitest';
import { CATALOGUE } from '../../src/model/graphs/catalogue.ts';
import { conversion, standardUnit } from '../../src/model/units/convert.ts';

test.each<[string, string, number]>([
  ['msec ', 's', 1e-3],
  ['Ms', 's', 1e-3],
  ['µs', 's', 1e-6],
  ['milliseconds since 2024-01-01', 's', 1e-3],
  ['centimeter', 'm', 0.01],
  ['MA', 'A', 1e6],
  ['mA', 'A', 1e-3],
  ['kiloelectron_volt', 'eV', 1e3],
  ['K', 'eV', 8.617_333_262e-5],
  ['1e19 m⁻³', 'm^-3', 1e19],
  ['10^19 m-3', 'm^-3', 1e19],
  ['$10^{20}\\,m^{-3}$', 'm^-3', 1e20],
  ['10**19/m**3', 'm^-3', 1e19],
  ['1 / meter ** 3', 'm^-3', 1],
  ['/cm3', 'm^-3', 1e6],
  ['A.m-2', 'A/m^2', 1],
  ['Wb', 'Wb/rad', 1 / (2 * Math.PI)],
  ['V s / rad', 'Wb', 2 * Math.PI],
  ['%', '1', 0.01],
  ['Pa.Wb^-1', 'Pa/(Wb/rad)', 2 * Math.PI],
  ['T^2.m^2/Wb', 'T^2 m^2/(Wb/rad)', 2 * Math.PI],
  ['mTorr', 'Pa', 0.133_322_368_42],
])('1 %s in %s', (from, to, factor) => {
  const { times, over } = conversion(from, to)!;
  expect(times / over / factor).toBeCloseTo(1, 9);
});

test.each([
  ['V', 'A'],
  ['m^3', 'm^-3'],
  ['a.u.', 'A'],
  ['10e19 m^-3', 'm^-3'],
  ['mw', 'W'],
  ['T', 'T^2 m^2/(Wb/rad)'],
  ['ph/s', '1'],
  ['kmin', 's'],
])('%s is not taken for %s', (from, to) => {
  expect(conversion(from, to)).toBeUndefined();
});

test('every unit that a template offers converts to its own', () => {
  for (const { unit, units } of CATALOGUE.flatMap(({ variables }) => variables)) {
    for (const choice of units) expect(conversion(choice, unit), choice).toBeDefined();
  }
});

test('a unit that is not known stays as it is written', () => {
  expect(['kA', 'counts'].map(standardUnit)).toEqual(['A', 'counts']);
});

import { expect, test } from 'vitest';
import { axisNotesOf, templateLabel } from '../../src/model/graphs/apiNames.ts';
import {
  CATALOGUE,
  CUSTOM_GROUP,
  findTemplate,
  flipsSign,
} from '../../src/model/graphs/catalogue.ts';
import { buildTemplate } from '../../src/model/graphs/definition.ts';
import { GRAPH_KINDS, GRAPH_TYPES, variablesOf } from '../../src/model/graphs/kinds.ts';

const custom = (type, quantities = {}) =>
  buildTemplate({ key: 'own', name: 'Own', type, quantities }, CUSTOM_GROUP, 1);

test.each(GRAPH_TYPES)('the row of a %s graph agrees with itself', (type) => {
  const kind = GRAPH_KINDS[type];
  expect(variablesOf(kind)).toEqual(expect.arrayContaining([kind.horizontal, kind.vertical]));
  expect(kind.axes).toEqual(expect.arrayContaining(kind.requiredAxes));
  expect(kind.hasFrames).toBe(kind.horizontal !== 'time');
});

test.each([
  ['0D', { x: 1, y: 1 }],
  ['1D', { x: 1, y: 2, extra_dimension: 1 }],
  ['2D', { x: 1, y: 3, extra_dimension1: 1, extra_dimension2: 1 }],
  ['3D', { x: 1, y: 4, extra_dimension: 1, extra_dimension1: 1, extra_dimension2: 1 }],
  ['PB', { x: 1, y1: 2, y2: 2 }],
  ['XY', { x: 1, y1: 2, y2: 2 }],
])('a %s graph has the variables that the API promises', (type, dimensions) => {
  expect(custom(type).variables.map(({ variable, dimension }) => [variable, dimension])).toEqual(
    Object.entries(dimensions),
  );
});

test('R and Z are found under their API names in a map and in a curve', () => {
  const axes = { extra_dimension1: { unit: 'm' }, y1: { unit: 'cm' } };
  expect(axisNotesOf(GRAPH_KINDS['2D'], { axes }).r.unit).toBe('m');
  expect(axisNotesOf(GRAPH_KINDS.PB, { axes }).r.unit).toBe('cm');
  const curve = custom('PB', { y1: { label: 'across' }, y2: { label: 'up' } });
  expect([templateLabel(curve, 'r'), templateLabel(curve, 'z')]).toEqual(['across', 'up']);
  expect(curve.y_label).toBe('up');
});

test('no two graphs of the catalogue share a key', () => {
  expect(new Set(CATALOGUE.map(({ key }) => key)).size).toBe(CATALOGUE.length);
});

test('currents, voltages, fields and fluxes flip their sign, and temperatures and powers do not', () => {
  const flipsIn = (units) =>
    new Set(
      CATALOGUE.filter(({ variables }) =>
        variables.some(({ variable, unit }) => variable === 'y' && units.includes(unit)),
      ).map(flipsSign),
    );
  expect(flipsIn(['A', 'A/m^2', 'V', 'T', 'Wb', 'Wb/rad'])).toEqual(new Set([true]));
  expect(flipsIn(['eV', 'W', 'J', 'm', 'm^-3', 'Pa'])).toEqual(new Set([false]));
  for (const key of ['Q', 'Q0', 'Q95', 'PPRIME', 'FFPRIME'])
    expect(flipsSign(findTemplate(key)), key).toBe(true);
  for (const key of ['BETA_P', 'PSI_N_PROFILE', 'PBP', 'MCE'])
    expect(flipsSign(findTemplate(key)), key).toBe(false);
});

test('a custom graph flips its sign unless it holds positions', () => {
  expect(GRAPH_TYPES.filter((type) => !flipsSign(custom(type)))).toEqual(['PB', 'XY']);
});

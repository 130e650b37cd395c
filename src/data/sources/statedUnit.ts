/** Finds the unit that a file states for a dataset, wherever its writer put it. */
import { posix } from 'node:path';
import { parseUnit } from '../../model/units/parse.ts';
import type { Container } from '../containers/container.ts';

/** Datasets with these names hold the values of the signal that their group names. */
export const isGenericName = (name: string): boolean =>
  /^(z?data|values?|val|signal|sig|y|array)$/i.test(name);

const NO_UNIT = /^(|n\/a|unknown|\?+|null|mixed)$/i;

const UNIT_WORDS = ['units', 'unit', 'Units', 'Unit', 'UNITS'];

/** Splits the unit off `time [ms]` or `R (cm)`. Brackets that hold no unit, as in `psi(R)`, stay. */
export function splitBracketedUnit(name: string): [name: string, unit?: string] {
  const [, stem, square, round] = /^(.+?)[\s_]*(?:\[(.*)\]|\((.*)\))$/.exec(name) ?? [];
  const unit = (square ?? round)?.replaceAll('∕', '/');
  return unit && !/^\d+$|^[A-Z]$(?<![AKJTVW])/.test(unit) && parseUnit(unit)
    ? [stem, unit]
    : [name];
}

/** These attributes say in words what a dataset holds. */
export const DESCRIPTIONS = ['standard_name', 'long_name', 'label', 'title', 'description', 'desc'];

/** A value in arbitrary or normalised units converts to no other unit. */
export const isArbitraryUnit = (text: string): boolean =>
  /^(a\.? ?u\.?|arb(\.|itrary)?( ?u(nits?|\.)?)?|counts?|adc|bits?)$/i.test(text);

/** Finds the unit in "Plasma current [MA], filtered", "Time (ms)" or "Density in 1e19 m^-3". */
export function unitInText(description = ''): string | undefined {
  const text = description.slice(0, 500);
  const bracketed = [...text.matchAll(/\[([^[\]]+)\]/g)].map(([, inside]) => inside.trim());
  const square = bracketed.filter(
    (unit) => /\D/.test(unit) && (parseUnit(unit) ?? isArbitraryUnit(unit)),
  );
  if (square.length === 1) return square[0];
  // Plain words such as "(electrons)" and "in a" read as units too, so these need a dimension.
  const last = /\(([^()]+)\)\.?$|\bin (?:units of )?(?!.*\bin )(.+?)\.?$/.exec(text);
  const unit = (last?.[1] ?? last?.[2] ?? '').trim();
  const isMeasure = !/^[aMNS]$/.test(unit) && parseUnit(unit)?.powers.some(Boolean);
  return isMeasure || isArbitraryUnit(unit) || /^(%|per ?cent)$/.test(unit) ? unit : undefined;
}

/** Finds a unit that is kept beside the dataset, as an attribute of its group or as a dataset of text. */
function unitBeside(container: Container, dataset: string): string | undefined {
  const group = posix.dirname(dataset);
  const name = posix.basename(dataset);
  const names = UNIT_WORDS.flatMap((word) => [`${name}_${word}`, name + word, `${word}_${name}`]);
  if (isGenericName(name)) names.push(...UNIT_WORDS);
  const attribute = container.attributes(group).text(...names);
  if (attribute !== undefined) return attribute;
  const siblings = container.children(group);
  const paths = names.filter((name) => siblings.has(name));
  for (const word of UNIT_WORDS.filter((word) => siblings.has(word))) paths.push(`${word}/${name}`);
  return paths
    .map((path) => container.texts(posix.join(group, path)))
    .find((texts) => texts?.length === 1)?.[0];
}

function unitOfField(container: Container, dataset: string, field: string[]): string | undefined {
  const attributes = container.attributes(dataset);
  const members = [...new Set(container.fields(dataset).map(([name]) => name))];
  const index = members.indexOf(field[0]);
  const name = field.at(-1);
  const own = attributes.text(`${name}_units`, `${name}_unit`, `FIELD_${index}_UNIT`);
  const listed = attributes.texts('units') ?? attributes.texts('unit');
  const list = listed?.length === 1 ? listed[0].split(/\s*[,;]\s*/) : listed;
  return own ?? (list?.length === members.length ? list[index] : undefined);
}

export function statedUnit(
  container: Container,
  dataset: string,
  field: string[],
): string | undefined {
  const name = field.at(-1) ?? posix.basename(dataset);
  const attributes = container.attributes(dataset);
  const places = [
    () =>
      field.length > 0
        ? unitOfField(container, dataset, field)
        : (attributes.text('units', 'unit', `${name}_units`, 'data_units', 'units_of') ??
          unitBeside(container, dataset)),
    () => splitBracketedUnit(name)[1],
    () =>
      isGenericName(name) ? splitBracketedUnit(posix.basename(posix.dirname(dataset)))[1] : '',
    ...DESCRIPTIONS.map(
      (name) => () => (field.length > 0 ? '' : unitInText(attributes.text(name))),
    ),
  ];
  for (const place of places) {
    const unit = place() ?? '';
    if (!NO_UNIT.test(unit)) return unit.slice(0, 200);
  }
  return undefined;
}

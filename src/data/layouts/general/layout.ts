import { conversion, isSameUnit } from '../../../model/units/convert.ts';
import { attempt, DataError } from '../../errors.ts';
import { displayName } from '../../graphs/signals.ts';
import { meaningsOf, wordsOf } from '../../mapping/names.ts';
import { lazy } from '../../memo.ts';
import type { Layout, OpenFile } from '../../sources/openFile.ts';
import { readFirst, type SourceArray, type SourceUnit } from '../../sources/sourceArray.ts';
import { assumed, withUnit } from '../refine.ts';
import { refineSignalGroup } from '../signalGroups.ts';
import { cyclotronTimeUnit, unlessNormalised } from './normalised.ts';
import { proposeByName } from './propose.ts';

/** Finds the unit in `time_ms` or `ip_time_ms`, or the `time_units` that goes with an attribute `dt`. */
function unitByName(source: SourceArray, file: OpenFile): SourceUnit | undefined {
  const name = displayName(source.path);
  const meanings = meaningsOf(name);
  const words = wordsOf(name);
  const isTime = words.slice(0, -1).some((word) => /^(t|time)$/i.test(word));
  const timeUnit =
    isTime && meanings.length === 0 && conversion(words.at(-1) ?? '', 's')
      ? words.at(-1)
      : undefined;
  const owner = /^(.*)@/.exec(source.path)?.[1];
  const axis = /^(time|r|z)( start| step| end)?$/.exec(meanings[0]?.meaning)?.[1];
  const shared =
    owner && axis && file.container.entry(owner)
      ? file.container
          .attributes(owner)
          .text(
            ...[axis, axis[0], 'x'].flatMap((stem) => [
              `${stem}_units`,
              `${stem}_unit`,
              `${stem}units`,
            ]),
          )
      : undefined;
  const text = meanings.find(({ unit }) => unit)?.unit ?? timeUnit ?? shared;
  if (text) return { text };
  return meanings[0]?.meaning === 'time' ? assumed(epochUnit(source)) : undefined;
}

/** Timestamps of the years 2001 to 2096 tell their unit by their number of digits. */
function epochUnit(source: SourceArray): string | undefined {
  if (!source.type.endsWith('int64')) return undefined;
  const first = attempt(() => readFirst(source));
  if (first instanceof DataError) return undefined;
  return ['ms', 'µs', 'ns'].find((_, i) => {
    const seconds = first / 1000 ** (i + 1);
    return seconds > 1e9 && seconds < 4e9;
  });
}

/** β_N = β_t a B / I_p is defined in % m T/MA, so a value in that unit, or in %, is the usual number. */
function withNormalisedBeta(source: SourceArray): SourceArray {
  function unit(): SourceUnit | undefined {
    const stated = source.unit();
    const isUsual = (text: string): boolean =>
      ['%', '% m T/MA', 'm T/MA'].some((usual) => isSameUnit(text, usual));
    if (!stated || !isUsual(stated.text)) return stated;
    const isBeta = meaningsOf(displayName(source.path)).some(({ meaning }) => meaning === 'BETA_N');
    return isBeta ? { text: '1' } : stated;
  }
  return { ...source, unit: lazy(unit) };
}

/** This layout takes any file that no other layout matches. */
export const general: Layout & Required<Pick<Layout, 'refine'>> = {
  name: 'General',
  matches: () => true,
  refine(source, file) {
    const measured = withUnit(
      refineSignalGroup(source, file),
      () => cyclotronTimeUnit(source, file) ?? unitByName(source, file),
    );
    return unlessNormalised(withNormalisedBeta(measured), file);
  },
  propose: proposeByName,
};

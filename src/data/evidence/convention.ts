/** Works out the sign convention of a file's equilibrium from the signs of its own quantities. */
import type { FileConvention } from '../../model/api/files.ts';
import { cocosNumbers, conventionOf, type Sign } from '../../model/cocos.ts';
import { findTemplate } from '../../model/graphs/catalogue.ts';
import { conversion } from '../../model/units/convert.ts';
import { attempt, DataError } from '../errors.ts';
import type { KnownMappings } from '../mapping/orientation.ts';
import type { OpenFile } from '../sources/openFile.ts';
import { currentRatios } from './flux.ts';
import { mainItemOf, median, quantile, sampleOf } from './sample.ts';
import { GraphsAtTimes, slicesOf } from './slices.ts';

const asSign = (value: number): Sign | undefined => (value > 0 ? 1 : value < 0 ? -1 : undefined);

/** Returns the sign of the first of these graphs that the file has, where it is strongest. */
function signOf(file: OpenFile, known: KnownMappings, keys: string[]): Sign | undefined {
  const key = keys.find(known);
  if (!key) return undefined;
  const { values } = sampleOf(file, findTemplate(key)!, known(key)!.items);
  return asSign(quantile(values, 0.05) + quantile(values, 0.95));
}

/** Finds σ_Bp, which is the sign of (ψ_boundary − ψ_axis) / I_p. */
function fluxSign(file: OpenFile, known: KnownMappings): Sign | undefined {
  const mapping = known('MEP');
  if (!mapping) return undefined;
  const byAmpere = median(currentRatios({ file, mapping, known, unreviewed: known }));
  const graphs = new GraphsAtTimes(file, known);
  const byLevels = (): number =>
    median(
      slicesOf(file, mapping, graphs).map(
        ({ time }) =>
          (graphs.value('PSI_BOUNDARY', time) - graphs.value('PSI_AXIS', time)) /
          graphs.value('IP', time),
      ),
    );
  return asSign(byAmpere) ?? asSign(byLevels());
}

function isPerRadian(known: KnownMappings): boolean | undefined {
  const map = known('MEP');
  const change =
    map && conversion(mainItemOf(findTemplate('MEP')!, map.items).source_unit, 'Wb/rad');
  if (!change) return undefined;
  const decades = Math.log10(change.times / change.over);
  return Math.abs(decades - Math.round(decades)) < 1e-6;
}

function workOut(file: OpenFile, known: KnownMappings): FileConvention | undefined {
  const statedCocos = file.layout.statedCocos?.(file);
  if (statedCocos === undefined && !known('MEP')) return undefined;
  const stated = statedCocos === undefined ? undefined : conventionOf(statedCocos);
  const current = signOf(file, known, ['IP']) ?? NaN;
  const field = signOf(file, known, ['BT', 'RBT', 'F']) ?? NaN;
  const safetyFactor = signOf(file, known, ['Q', 'Q95', 'Q0']);
  // The signs of the data outrank what a standard promises. They cannot show which way φ runs,
  // and in nearly all codes it runs anticlockwise.
  const signs = {
    flux: fluxSign(file, known) ?? stated?.flux,
    poloidal: asSign(current * field * (safetyFactor ?? NaN)) ?? stated?.poloidal,
    toroidal: stated?.toroidal ?? 1,
  };
  if (!signs.flux && !signs.poloidal) return undefined;
  return {
    cocos: cocosNumbers({ ...signs, perRadian: isPerRadian(known) ?? stated?.perRadian }),
    stated_cocos: statedCocos ?? null,
    q_is_negative: safetyFactor === -1,
  };
}

export function conventionOfFile(file: OpenFile, known: KnownMappings): FileConvention | null {
  const convention = attempt(() => workOut(file, known));
  return convention instanceof DataError ? null : (convention ?? null);
}

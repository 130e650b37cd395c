/**
 * The first release did not record which graphs a person had mapped or cleared. For a file that was
 * edited then, this module counts every graph as a person's choice unless it can show otherwise.
 */
import { findTemplate } from '../../model/graphs/catalogue.ts';
import type { MappingItem, StoredMapping } from '../../model/graphs/mapping.ts';
import { conversion, standardUnit } from '../../model/units/convert.ts';
import { general } from '../layouts/general/layout.ts';
import { lazy } from '../memo.ts';
import { OpenFile } from '../sources/openFile.ts';
import { conversionFactor } from '../sources/packing.ts';
import { judgedProposals } from './automatic.ts';

const words = (text: string): string[] => text.split(/\s+/);

/** The graphs that the first release could find in an IMAS file. */
const IMAS_GRAPHS = words(`MEP IP TE NE TI Q PBP VLOOP Q0 Q95 BETA_P BETA_T BETA_N LI W TAU_E NE_AVG
  BT I_BS PSI_AXIS PSI_BOUNDARY PSI_SEPARATRIX R_AXIS Z_AXIS KAPPA DELTA A_MINOR VOLUME P_OHM P_AUX
  P_NBI P_EC P_IC P_RAD PRESSURE NI ZEFF J J_OHM J_BS J_NI PSI_PROFILE COIL_CURRENTS COIL_VOLTAGES
  PASSIVE_CURRENTS PROBES FLUX_LOOPS DIAMAGNETIC_FLUX J_MAP MCE XP1PE XP2PE TCL TCV TCC`);
/** All the graphs of the first release. */
const GRAPHS = [
  ...IMAS_GRAPHS,
  ...words('RESISTANCE DIVERTED GROWTH_RATE J_CD COIL_REQUESTS PRESSURE_MAP CONTACT_POINT'),
];

/** The graphs that each layout of the first release could find. It read all other files by name. */
const GRAPHS_BY_LAYOUT: Record<string, string[]> = {
  'IMAS HDF5': IMAS_GRAPHS,
  'IMAS netCDF': IMAS_GRAPHS,
  OMAS: IMAS_GRAPHS,
  Separatrix: GRAPHS,
  NSFsim: GRAPHS,
  TORAX: GRAPHS,
  'EFIT++': GRAPHS,
  'TCV-X21': GRAPHS,
  'TCV-X21 equilibrium': GRAPHS,
  General: GRAPHS,
  FreeGS: words('MEP TCL TCV'),
};

/** The first release put these quantities on the card of another. */
const SHARED_CARDS: Record<string, string> = { VLOOP: 'V_RESISTIVE', NE_AVG: 'NE_VOLUME' };

const MAX_COMPARED_PROPOSALS = 3;

/** The editor had no say in error bars or labels, and a unit that a person gave is not "assumed". */
function addsNoChoice(stored: MappingItem[], proposed: MappingItem[]): boolean {
  const [own, other] = [stored, proposed].map((items) =>
    items
      .filter(({ variable }) => variable !== 'y_err')
      .sort((a, b) => a.variable.localeCompare(b.variable)),
  );
  const placeOf = ({ variable, source, axes, rows }: MappingItem): string =>
    JSON.stringify([variable, source, axes, rows]);
  return (
    own.length === other.length &&
    own.every(
      (item, i) =>
        placeOf(item) === placeOf(other[i]) &&
        (item.unit_assumed || item.source_unit === other[i].source_unit),
    )
  );
}

/** Nobody had a reason to enter by hand what the file's names and shapes already gave. */
function wasAutomatic(file: OpenFile, key: string, { items }: StoredMapping): boolean {
  return [key, SHARED_CARDS[key] ?? []]
    .flat()
    .flatMap((each) => judgedProposals(file, findTemplate(each)!, MAX_COMPARED_PROPOSALS))
    .some(({ mapping, isFitting }) => isFitting && addsNoChoice(items, mapping!.items));
}

/** The first release ignored a `conversion` attribute, so a person may have put its factor in the unit. */
export function withoutDoubledFactors(file: OpenFile, mapping: StoredMapping): StoredMapping {
  const items = mapping.items.map((item) => {
    if (file.container.entry(item.source)?.kind !== 'dataset') return item;
    const factor = conversionFactor(file.container.attributes(item.source));
    const plain = file.source(item.source).unit()?.text ?? standardUnit(item.source_unit);
    const { times = NaN, over = NaN } = conversion(item.source_unit, plain) ?? {};
    const isDoubled = factor !== 1 && Math.abs(times / over / factor - 1) < 0.01;
    return isDoubled ? { ...item, source_unit: plain } : item;
  });
  return { ...mapping, items };
}

export function guessChoices(file: OpenFile, stored: Record<string, StoredMapping>): string[] {
  const reach = GRAPHS_BY_LAYOUT[file.layout.name];
  const byName = lazy(() => new OpenFile(file.container, general));
  const mayBeCleared = (key: string): boolean =>
    reach?.includes(key) ??
    judgedProposals(byName(), findTemplate(key)!, 1).some(({ isFitting }) => isFitting);
  return GRAPHS.filter((key) => {
    if (!stored[key])
      return judgedProposals(file, findTemplate(key)!, 1).length > 0 && mayBeCleared(key);
    return !wasAutomatic(file, key, stored[key]) && !wasAutomatic(byName(), key, stored[key]);
  });
}

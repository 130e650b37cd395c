const ALTERNATIVES = new Map<string, string[]>([
  ['1', ['%']],
  ['s', ['ms', 'µs', 'ns', 'min']],
  ['s^-1', ['ms^-1']],
  ['m', ['cm', 'mm']],
  ['m^3', ['cm^3']],
  ['m^-3', ['1e18 m^-3', '1e19 m^-3', '1e20 m^-3', 'cm^-3', '1e13 cm^-3']],
  ['A', ['kA', 'MA']],
  ['A/m^2', ['kA/m^2', 'MA/m^2', 'A/cm^2', 'kA/cm^2']],
  ['V', ['mV', 'kV']],
  ['ohm', ['mohm', 'µohm']],
  ['T', ['mT', 'G', 'kG']],
  ['Wb', ['mWb']],
  ['Wb/rad', ['Wb', 'mWb/rad', 'mWb', '1e-5 Wb/rad']],
  ['eV', ['keV', 'K']],
  ['J', ['kJ', 'MJ']],
  ['W', ['kW', 'MW']],
  ['Pa', ['kPa', 'MPa', 'bar']],
]);

/** Returns this unit, and then the others in which files commonly hold the same quantity. */
export function unitChoices(unit: string): string[] {
  return unit ? [unit, ...(ALTERNATIVES.get(unit) ?? [])] : [];
}

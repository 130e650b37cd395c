/** The figures of merit that a sweep takes from each run. They have the names of the run's outputs. */
import type { Snapshot } from '../../physics/run/outputs.ts';

const figure = (label: string, unit = ''): { label: string; unit: string } => ({ label, unit });

export const FIGURES = {
  tau_e: figure('τE', 's'),
  h98: figure('H98'),
  w_thermal: figure('Thermal energy', 'J'),
  beta_n: figure('βN'),
  q95: figure('q95'),
  f_greenwald: figure('Greenwald fraction'),
  te_axis: figure('Te on axis', 'eV'),
  ti_axis: figure('Ti on axis', 'eV'),
  p_fusion: figure('Fusion power', 'W'),
  q_fusion: figure('Fusion gain'),
  h_mode: figure('H-mode'),
  ip: figure('Plasma current', 'A'),
  i_bootstrap: figure('Bootstrap current', 'A'),
  ne_line: figure('Line density', 'm^-3'),
  beta_p: figure('βp'),
  li: figure('li'),
  kappa: figure('Elongation'),
  p_rad: figure('Radiated power', 'W'),
  v_loop: figure('Resistive voltage', 'V'),
  flux_consumed: figure('Flux consumed', 'Wb'),
  growth_rate: figure('Growth rate', '1/s'),
};

export type Figure = keyof typeof FIGURES;
export const FIGURE_NAMES = Object.keys(FIGURES) as Figure[];

export const figuresOf = ({ scalars, growthRate }: Snapshot): Record<Figure, number | null> =>
  Object.fromEntries(
    FIGURE_NAMES.map((name) => [name, name === 'growth_rate' ? growthRate : scalars[name]]),
  ) as Record<Figure, number | null>;

/**
 * Impurities in coronal equilibrium, from the fits of Mavrin, Radiat. Eff. Defects Solids 173, 388
 * (2018).
 */
import { clamp } from '../numerics/vectors.ts';

/** A fit is a polynomial in log₁₀ Tₑ [keV], with another row of coefficients above each break [keV]. */
interface Fit {
  breaks: number[];
  rows: number[][];
}

interface Element {
  /** The mass in atomic units, and the charge of the bare nucleus. */
  mass: number;
  nuclearCharge: number;
  /** The mean charge. An element without this fit is fully stripped. */
  charge?: Fit;
  /** The common logarithm of the cooling rate [W m³]. */
  cooling: Fit;
}

export const IMPURITY_NAMES = ['He', 'Be', 'C', 'N', 'Ne', 'Ar', 'W'] as const;
export type Impurity = (typeof IMPURITY_NAMES)[number];

export const IMPURITIES: Record<Impurity, Element> = {
  He: {
    mass: 4.0026,
    nuclearCharge: 2,
    cooling: { breaks: [], rows: [[-35.551, 0.31469, 0.10156, -0.09373, 0.02502]] },
  },
  Be: {
    mass: 9.0122,
    nuclearCharge: 4,
    cooling: { breaks: [], rows: [[-34.765, 0.03727, 0.38363, -0.21384, 0.04169]] },
  },
  C: {
    mass: 12.011,
    nuclearCharge: 6,
    charge: {
      breaks: [0.7],
      rows: [
        [5.8588, -1.7632, -7.3521, -12.217, -7.2007],
        [6.0, 0.0, 0.0, 0.0, 0.0],
      ],
    },
    cooling: {
      breaks: [0.5],
      rows: [
        [-34.738, -5.0085, -12.788, -16.637, -7.2904],
        [-34.174, -0.36687, 0.68856, -0.29191, 0.04447],
      ],
    },
  },
  N: {
    mass: 14.007,
    nuclearCharge: 7,
    charge: {
      breaks: [0.7],
      rows: [
        [6.9728, 0.15668, 1.8861, 3.3818, 0.0],
        [7.0, 0.0, 0.0, 0.0, 0.0],
      ],
    },
    cooling: {
      breaks: [0.5, 2.0],
      rows: [
        [-34.065, -2.3614, -6.0605, -11.57, -6.9621],
        [-33.899, -0.59668, 0.76272, -0.1716, 0.05877],
        [-33.913, -0.52628, 0.70047, -0.2279, 0.02835],
      ],
    },
  },
  Ne: {
    mass: 20.18,
    nuclearCharge: 10,
    charge: {
      breaks: [0.5, 2.0],
      rows: [
        [8.9737, -13.242, -53.631, -64.696, -25.303],
        [9.9532, 0.21413, -0.80723, 3.6868, -7.0678],
        [10.0, 0.0, 0.0, 0.0, 0.0],
      ],
    },
    cooling: {
      breaks: [0.7, 5.0],
      rows: [
        [-33.132, 1.7309, 15.23, 28.939, 15.648],
        [-33.29, -0.8775, 0.86842, -0.39544, 0.17244],
        [-33.41, -0.45345, 0.29731, 0.04396, -0.02693],
      ],
    },
  },
  Ar: {
    mass: 39.95,
    nuclearCharge: 18,
    charge: {
      breaks: [0.6, 3.0],
      rows: [
        [13.171, -20.781, -43.776, -11.595, 6.8717],
        [15.986, 1.1413, 2.5023, 1.8455, -0.04883],
        [14.948, 7.9986, -8.0048, 3.5667, -0.59213],
      ],
    },
    cooling: {
      breaks: [0.6, 3.0],
      rows: [
        [-32.155, 6.5221, 30.769, 39.161, 15.353],
        [-32.53, 0.5449, 1.5389, -7.6887, 4.9806],
        [-31.853, -1.6674, 0.61339, 0.1748, -0.08226],
      ],
    },
  },
  W: {
    mass: 183.84,
    nuclearCharge: 74,
    charge: {
      breaks: [1.5, 4.0],
      rows: [
        [26.703, 16.518, 21.027, 34.582, 16.823],
        [36.902, -79.611, 255.32, -10.577, -258.87],
        [63.795, -100.11, 159.85, -84.207, 15.119],
      ],
    },
    cooling: {
      breaks: [1.5, 4.0],
      rows: [
        [-30.374, 0.38304, -0.95126, -1.0311, -0.10103],
        [-30.238, -2.9208, 22.824, -63.303, 51.849],
        [-32.153, 5.2499, -6.274, 2.6627, -0.36759],
      ],
    },
  },
};

/** The fits hold from 0.1 to 100 keV, and keep their end values beyond. */
function evaluate({ breaks, rows }: Fit, te: number): number {
  const kiloVolts = clamp(te / 1e3, 0.1, 100);
  let row = 0;
  while (row < breaks.length && kiloVolts > breaks[row]) row++;
  const c = rows[row];
  const x = Math.log10(kiloVolts);
  return c[0] + x * (c[1] + x * (c[2] + x * (c[3] + x * c[4])));
}

/** The mean charge of an impurity at an electron temperature [eV]. */
export function meanCharge(impurity: Impurity, te: number): number {
  const { charge, nuclearCharge } = IMPURITIES[impurity];
  return charge ? evaluate(charge, te) : nuclearCharge;
}

/** The power that an impurity radiates over nₑ n_z [W m³]: its lines, recombination and bremsstrahlung. */
export const coolingRate = (impurity: Impurity, te: number): number =>
  Math.exp(Math.LN10 * evaluate(IMPURITIES[impurity].cooling, te));

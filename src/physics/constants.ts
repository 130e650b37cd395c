/** [H/m] */
export const MU0 = 4e-7 * Math.PI;
/** [C], and so joules per eV */
export const ELEMENTARY_CHARGE = 1.602176634e-19;
/** [kg] */
export const ELECTRON_MASS = 9.1093837e-31;
/** [kg] */
export const DEUTERON_MASS = 3.3435838e-27;
export const TWO_PI = 2 * Math.PI;

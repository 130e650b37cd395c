/** The permeability of free space, μ₀ [H/m]. */
export const MU0 = 4e-7 * Math.PI;
/** The elementary charge [C], which is also the number of joules in an electronvolt. */
export const ELEMENTARY_CHARGE = 1.602176634e-19;
/** The mass of an electron [kg]. */
export const ELECTRON_MASS = 9.1093837e-31;
/** The atomic mass unit [kg]. */
export const ATOMIC_MASS = 1.66053907e-27;
/** The permittivity of free space, ε₀ [F/m]. */
export const EPSILON0 = 8.8541878e-12;
export const TWO_PI = 2 * Math.PI;

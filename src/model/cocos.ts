/**
 * The sign conventions of an equilibrium (Sauter and Medvedev, Comput. Phys. Commun. 184, 2013).
 * With the signs σ_Ip of the plasma current and σ_B0 of the toroidal field,
 *
 *   sign(ψ_boundary − ψ_axis) = σ_Ip σ_Bp        sign(q) = σ_Ip σ_B0 σ_ρθφ
 */
export type Sign = 1 | -1;

export interface Convention {
  /** σ_Bp is 1 where the flux rises outwards for a positive plasma current. */
  flux: Sign;
  /** σ_RφZ is 1 where φ runs anticlockwise as seen from above. */
  toroidal: Sign;
  /** σ_ρθφ is 1 where q is positive for a current along the toroidal field. */
  poloidal: Sign;
  /** The flux is per radian (e_Bp = 0), and not the whole flux in Wb. */
  perRadian: boolean;
}

export const COCOS_NUMBERS = [1, 2, 3, 4, 5, 6, 7, 8, 11, 12, 13, 14, 15, 16, 17, 18];

export function conventionOf(cocos: number): Convention {
  const index = cocos % 10;
  return {
    flux: [1, 2, 5, 6].includes(index) ? 1 : -1,
    toroidal: index % 2 === 1 ? 1 : -1,
    poloidal: [1, 2, 7, 8].includes(index) ? 1 : -1,
    perRadian: cocos < 10,
  };
}

/** Lists the COCOS numbers that agree with what is known of a convention. */
export function cocosNumbers(known: Partial<Convention>): number[] {
  const parts = Object.entries(known).filter(([, value]) => value !== undefined);
  return COCOS_NUMBERS.filter((cocos) =>
    parts.every(([name, value]) => conventionOf(cocos)[name as keyof Convention] === value),
  );
}

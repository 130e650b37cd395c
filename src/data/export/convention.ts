import { conventionOf } from '../../model/cocos.ts';
import { TWO_PI } from '../../physics/constants.ts';
import { scaled, total } from '../../physics/numerics/vectors.ts';
import { signOf, type Equilibrium } from './equilibrium.ts';

/**
 * Gives the same plasma in another COCOS (Sauter and Medvedev, Comput. Phys. Commun. 184, 2013,
 * appendix C). Ip and F reverse with the direction of φ, and
 *
 *   ψ → σ_RφZ σ_Bp (2π)^e_Bp ψ        q → σ_ρθφ q
 *
 * where each σ is the product of its two values, and e_Bp is their difference. p′ and FF′ change
 * inversely to ψ.
 */
export function inCocos(equilibrium: Equilibrium, cocos: number): Equilibrium {
  const from = conventionOf(equilibrium.cocos);
  const to = conventionOf(cocos);
  const toroidal = from.toroidal * to.toroidal;
  const turns = TWO_PI ** (Number(from.perRadian) - Number(to.perRadian));
  const flux = toroidal * from.flux * to.flux * turns;
  const field = toroidal * equilibrium.field;
  return {
    ...equilibrium,
    cocos,
    ip: toroidal * equilibrium.ip,
    field,
    // Some files give F without the sign of their field.
    f: scaled(equilibrium.f, signOf(field * total(equilibrium.f))),
    q: scaled(equilibrium.q, from.poloidal * to.poloidal),
    psi: scaled(equilibrium.psi, flux),
    psiAxis: flux * equilibrium.psiAxis,
    psiBoundary: flux * equilibrium.psiBoundary,
    slopeSigns: { pprime: 1, ffprime: 1 },
    pprime: scaled(equilibrium.pprime, 1 / flux),
    ffprime: scaled(equilibrium.ffprime, 1 / flux),
  };
}

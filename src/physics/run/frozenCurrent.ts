/**
 * How the current of a run's plasma answers a small, quick change. As in a time step, the pressure and
 * the current are frozen to the toroidal flux, and a change of Ip starts as a skin current.
 */
import type { CurrentProfile, FluxFunction } from '../equilibrium/currentProfile.ts';
import { plasmaCurrent } from '../equilibrium/plasmaCurrent.ts';
import type { CurrentLaw, Equilibrium } from '../equilibrium/solver.ts';
import type { Domain } from '../grid/domain.ts';
import { addScaled, scaled } from '../numerics/vectors.ts';
import { carriedOver, currentProfileOf } from '../transport/coupling.ts';
import { diffuseCurrent, dissipation, type OhmsLaw } from '../transport/currentDiffusion.ts';
import { type Geometry, geometryOf } from '../transport/geometry.ts';
import type { Profiles } from '../transport/profiles.ts';
import type { Plasma } from './plasma.ts';

type Flux = Pick<Equilibrium, 'psi' | 'topology' | 'ip'>;

interface Frozen {
  surfaces: Geometry;
  profiles: Profiles;
  /** How much more current than before flows inside each cell face [A]. The last is the change of Ip. */
  gained: Float64Array;
}

export class FrozenCurrent {
  readonly #domain: Domain;
  readonly #plasma: Plasma;
  /** A change of the current meets only the resistance, since the bootstrap and driven currents are held. */
  readonly #ohmsLaw: OhmsLaw;
  /** The equilibrium's p′ and FF′ less those of the profiles, which lag behind them by a substep. */
  readonly #offset: CurrentProfile;

  constructor(domain: Domain, plasma: Plasma) {
    const { equilibrium, geometry, profiles, balance } = plasma;
    const { resistivity } = balance.law;
    this.#domain = domain;
    this.#plasma = plasma;
    this.#ohmsLaw = { resistivity, nonInductive: new Float64Array(resistivity.length) };
    const { profile, current } = equilibrium;
    const own = currentProfileOf(geometry, profiles);
    const offset = (values: FluxFunction, scale: number, less: FluxFunction): FluxFunction => {
      const result = scaled(values, scale);
      addScaled(result, -1, less);
      return result;
    };
    this.#offset = {
      pprime: offset(profile.pprime, current.pprimeScale, own.pprime),
      ffprime: offset(profile.ffprime, current.ffprimeScale, own.ffprime),
    };
  }

  /** The profiles on the surfaces of another flux map. */
  frozenTo({ psi, topology, ip }: Flux): Frozen {
    const { equilibrium, geometry, profiles: before } = this.#plasma;
    const vacuumF = geometry.field * geometry.majorRadius;
    const surfaces = geometryOf(this.#domain, { ...equilibrium, psi, topology }, vacuumF, geometry);
    const profiles = carriedOver(before, geometry, surfaces);
    const gained = profiles.enclosed.slice();
    addScaled(gained, -1, before.enclosed);
    gained[gained.length - 1] = ip - equilibrium.ip;
    return { surfaces, profiles, gained };
  }

  /** The loop voltage [V] that a gain of current adds in each cell. */
  voltagesOf(gained: Float64Array): Float64Array {
    return dissipation(this.#plasma.geometry, this.#ohmsLaw, gained).voltage;
  }

  /** @param relax Gives what is left of a gain of current once resistance has acted on it. */
  law(relax: (gained: Float64Array) => Float64Array): CurrentLaw {
    return (region, ip, topology, psi) => {
      const { surfaces, profiles, gained } = this.frozenTo({ psi, topology, ip });
      const enclosed = this.#plasma.profiles.enclosed.slice();
      addScaled(enclosed, 1, relax(gained));
      const profile = currentProfileOf(surfaces, { ...profiles, enclosed });
      addScaled(profile.pprime, 1, this.#offset.pprime);
      addScaled(profile.ffprime, 1, this.#offset.ffprime);
      return plasmaCurrent(this.#domain.grid, region, profile, ip, topology.span);
    };
  }

  /** The current in a change that grows as exp(t/`time`), which one backward-Euler step of that length [s] gives. */
  lawOver(time: number): CurrentLaw {
    return this.law((gained) =>
      diffuseCurrent(this.#plasma.geometry, this.#ohmsLaw, gained, gained.at(-1)!, time),
    );
  }
}

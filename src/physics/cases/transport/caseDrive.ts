/** Translates a case into the physics and the inputs that the transport equations take. */
import { zeros } from '../../numerics/zeros.ts';
import type { Regime } from '../../transport/confinement/regime.ts';
import type { TransportDrive, TransportPhysics } from '../../transport/drive.ts';
import type { Impurity } from '../../transport/impurities.ts';
import { type Composition, ionsOf } from '../../transport/ions.ts';
import { bohmGyroBohm } from '../../transport/models/bohmGyroBohm.ts';
import { constantTransport } from '../../transport/models/constant.ts';
import { criticalGradient } from '../../transport/models/criticalGradient.ts';
import { bounded, type TransportModel } from '../../transport/models/transportModel.ts';
import type { Profiles } from '../../transport/profiles.ts';
import { nearestNode } from '../../transport/radialGrid.ts';
import { type CaseGeometry, currentDensity } from './caseGeometry.ts';
import { caseSources } from './caseSources.ts';
import type { CaseModel, TransportInputs, Waveform } from './transportSchema.ts';
import { valueAt } from './waveforms.ts';

export function compositionAt(
  { composition, physics }: TransportInputs,
  time: number,
): Composition {
  const { main_ions: fuel, impurities, impurity_charge: charge } = composition;
  const at = (share: Waveform = 0): number => valueAt(share, time);
  return {
    fuel: { H: at(fuel.H), D: at(fuel.D), T: at(fuel.T) },
    impurities: Object.entries(impurities).map(([name, share]) => ({
      name: name === 'He4' ? 'He' : (name as Impurity),
      share: at(share),
    })),
    fixedCharge: charge ? at(charge) : undefined,
    radiates: physics.impurity_radiation,
    fluid: 'main',
  };
}

function unboundedModel(given: CaseModel, at: (value: Waveform) => number): TransportModel {
  switch (given.model) {
    case 'bohm-gyrobohm':
      return bohmGyroBohm({
        electronBohm: at(given.electron_bohm),
        electronGyroBohm: at(given.electron_gyrobohm),
        ionBohm: at(given.ion_bohm),
        ionGyroBohm: at(given.ion_gyrobohm),
        hModeFactor: 1,
        particleWeight: { axis: at(given.D_axis), edge: at(given.D_edge) },
        pinchRatio: at(given.V_over_D),
        length: 'local',
      });
    case 'critical-gradient':
      return criticalGradient({
        stiffness: at(given.stiffness),
        exponent: at(given.exponent),
        ionOverElectron: at(given.chi_i_over_chi_e),
        ionOverParticles: at(given.chi_i_over_D),
        pinchRatio: at(given.RV_over_D),
      });
    case 'constant':
      return constantTransport({
        electronHeat: at(given.chi_e),
        ionHeat: at(given.chi_i),
        particles: at(given.D),
        pinch: at(given.V),
      });
  }
}

function regimeAt(
  { pedestal, transport }: TransportInputs,
  rho: Float64Array,
  time: number,
): Regime {
  if (!pedestal) return {};
  const at = (value: Waveform): number => valueAt(value, time);
  return {
    pedestal: {
      node: nearestNode(rho, at(pedestal.rho)),
      te: at(pedestal.Te),
      ti: at(pedestal.Ti),
      isCeiling: false,
      density: { top: at(pedestal.ne), time: 0 },
      barrier: { heat: at(transport.chi_min), particles: at(transport.D_min) },
    },
  };
}

/** A case's ohmic power density is |j ∂ψ/∂t|/(2πR₀). */
const ohmicHeating =
  (geometry: CaseGeometry, isOn: boolean): TransportPhysics['ohmicHeating'] =>
  ({ voltage }, enclosed) => {
    if (!isOn) return zeros(voltage.length);
    const power = currentDensity(geometry, enclosed);
    for (let k = 0; k < power.length; k++)
      power[k] = Math.abs(power[k] * geometry.area[k] * voltage[k]);
    return power;
  };

/** The initial profiles, with the boundary values and the Zeff of a time [s]. */
function givenProfiles(inputs: TransportInputs, time: number): Omit<Profiles, 'ions'> {
  const { initial, boundary, composition } = inputs;
  const withEdge = (values: number[], edge: Waveform): Float64Array => {
    const result = zeros(values.length + 1);
    result.set(values);
    return result.fill(valueAt(edge, time), values.length);
  };
  const enclosed = withEdge(initial.enclosed_current, boundary.Ip);
  enclosed[0] = 0;
  enclosed[enclosed.length - 2] = enclosed[enclosed.length - 1];
  return {
    te: withEdge(initial.Te, boundary.Te),
    ti: withEdge(initial.Ti, boundary.Ti),
    ne: withEdge(initial.ne, boundary.ne),
    zeff: zeros(initial.Te.length + 1).fill(valueAt(composition.Zeff, time)),
    enclosed,
  };
}

export function startingProfiles(inputs: TransportInputs): Profiles {
  const profiles = givenProfiles(inputs, 0);
  return { ...profiles, ions: ionsOf(compositionAt(inputs, 0), profiles) };
}

/** Gives the drive of a case at a time [s]. */
export function caseDrive(
  inputs: TransportInputs,
  geometry: CaseGeometry,
): (time: number) => TransportDrive {
  const { transport, physics, evolve, boundary } = inputs;
  const sourcesAt = caseSources(inputs, geometry);
  const heating = ohmicHeating(geometry, physics.ohmic);
  return (time) => {
    const at = (value: Waveform): number => valueAt(value, time);
    const given = givenProfiles(inputs, time);
    const regime = regimeAt(inputs, geometry.rho, time);
    const wallReflection = at(physics.cyclotron?.wall_reflection ?? 1);
    return {
      physics: {
        composition: compositionAt(inputs, time),
        model: bounded(
          unboundedModel(transport, at),
          { min: at(transport.chi_min), max: at(transport.chi_max) },
          { min: at(transport.D_min), max: at(transport.D_max) },
        ),
        confinement: () => regime,
        sources: sourcesAt(time),
        wallReflection,
        hasSawteeth: false,
        hasBootstrap: physics.bootstrap,
        hasExchange: physics.exchange,
        resistivityFactor: at(physics.resistivity_multiplier),
        ohmicHeating: heating,
      },
      heaters: [],
      neutralDensity: 0,
      wallReflection,
      time,
      ip: at(boundary.Ip),
      imposed: {
        te: evolve.Te ? undefined : given.te,
        ti: evolve.Ti ? undefined : given.ti,
        ne: evolve.ne ? undefined : given.ne,
        zeff: given.zeff,
      },
      imposedCurrent: evolve.psi ? undefined : given.enclosed,
      edge: { te: at(boundary.Te), ti: at(boundary.Ti), ne: at(boundary.ne) },
    };
  };
}

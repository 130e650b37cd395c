/** An elliptic plasma whose flux gives its current by Ampère's law, in any COCOS convention. */
import { conventionOf } from '../../src/model/cocos.ts';
import { linspace } from './hdf5Discharge.ts';
import type { Node } from './hdf5Tree.ts';

const DEFAULTS = { cocos: 1, ip: 8e5, bt: 2, r0: 1.7, a: 0.5, kappa: 1.6, nodes: 33, fluxUnit: '' };

export function ellipticPlasma(options: Partial<typeof DEFAULTS> = {}) {
  const { cocos, ip, bt, r0, a, kappa, nodes, fluxUnit } = { ...DEFAULTS, ...options };
  const { flux, poloidal, perRadian } = conventionOf(cocos);
  const angles = linspace(0, 2 * Math.PI, 65);
  // ∮ |∇ψ| / R dl, for a flux that rises by 1 from the axis to the boundary.
  const loop = angles.slice(1).reduce((sum, angle) => {
    const slope = 2 * (kappa * Math.cos(angle) ** 2 + Math.sin(angle) ** 2 / kappa);
    return sum + ((slope / (r0 + a * Math.cos(angle))) * 2 * Math.PI) / 64;
  }, 0);
  /** The flux between the axis and the boundary [Wb/rad]. */
  const span = (flux * 4e-7 * Math.PI * ip) / loop;
  const stored = perRadian ? span : 2 * Math.PI * span;
  const units = fluxUnit || (perRadian ? 'Wb/rad' : 'Wb');
  const r = linspace(r0 - 1.5 * a, r0 + 1.5 * a, nodes);
  const z = linspace(-1.5 * kappa * a, 1.5 * kappa * a, nodes + 2);
  const psiN = linspace(0, 1, 9);
  const psi = (atR: number, atZ: number) =>
    stored * (((atR - r0) / a) ** 2 + (atZ / kappa / a) ** 2 - 0.8);
  const tree: Record<string, Node> = {
    r: { data: r, units: 'm' },
    z: { data: z, units: 'm' },
    psi: {
      data: z.flatMap((atZ) => r.map((atR) => psi(atR, atZ))),
      shape: [z.length, nodes],
      units,
    },
    psi_axis: { data: -0.8 * stored, units },
    psi_boundary: { data: 0.2 * stored, units },
    ip: { data: ip, units: 'A' },
    bt: { data: bt, units: 'T' },
    axis_r: { data: r0, units: 'm' },
    axis_z: { data: 0, units: 'm' },
    boundary_r: { data: angles.map((angle) => r0 + a * Math.cos(angle)), units: 'm' },
    boundary_z: { data: angles.map((angle) => kappa * a * Math.sin(angle)), units: 'm' },
    psi_n: { data: psiN, units: '1' },
    q: { data: psiN.map((x) => poloidal * Math.sign(ip * bt) * (1 + 3 * x)), scales: ['psi_n'] },
  };
  return { tree, span };
}

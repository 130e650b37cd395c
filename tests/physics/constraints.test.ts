import { expect, test } from 'vitest';
import { axisMeasure } from '../../src/physics/equilibrium/constraints.ts';
import { forwardResponse } from '../../src/physics/equilibrium/forwardResponse.ts';
import { applyStencil } from '../../src/physics/grid/sampler.ts';
import { createContext } from '../../src/physics/run/context.ts';
import { staticPlasma } from '../../src/physics/run/staticPlasma.ts';
import { configure } from '../../src/simulator/configure.ts';
import { controlsOf } from '../../src/simulator/controlsOf.ts';
import { accepted, model, preset, signals } from './runs.ts';

test('a constraint on the flux at two points puts them on one surface', () => {
  const context = createContext(model, configure(model, accepted(preset)));
  const { equilibrium: start } = staticPlasma(context, controlsOf(context, { signals }));
  const { r, z } = start.topology.axis;
  const [outer, inner] = [r + 0.32, r - 0.3].map((radius) =>
    model.domain.sampler.stencil(radius, z, 'value'),
  );
  const stencil = {
    nodes: Int32Array.of(...outer.nodes, ...inner.nodes),
    weights: Float64Array.of(...outer.weights, ...inner.weights.map((weight) => -weight)),
  };
  const constraints = [
    { measure: { kind: 'flux', stencil }, target: 0, currents: model.field.artificial('r') },
    { measure: axisMeasure('z'), target: z, currents: model.field.artificial('z') },
  ];
  const respond = forwardResponse(context.solver, { ...start, constraints });
  const { psi, topology } = context.solver.solve(start, start.profile, respond, {
    tolerance: 1e-8,
  });

  const mismatch = (flux) => Math.abs(applyStencil(stencil, flux)) / topology.span;
  expect(mismatch(start.psi)).toBeGreaterThan(0.01);
  expect(mismatch(psi)).toBeLessThan(1e-8);
  expect(topology.axis.r).toBeGreaterThan(r + 0.005);
});

import { addScenario, shortScenario, startSweep, waitForSweep } from '../../support/scenarios.ts';
import { READERS, WRITERS, type Rows, type Scene } from '../../support/serverPermissions.ts';
import { presetPayload, startRun } from '../../support/simulations.ts';

const WORKSPACE = '/workspaces/{workspace_id}/';
const SCENARIOS = `${WORKSPACE}scenarios/`;
const SCENARIO = `${SCENARIOS}{scenario_id}/`;
const SWEEPS = `${WORKSPACE}sweeps/`;
const SWEEP = `${SWEEPS}{sweep_id}/`;

const twin = { prepare: () => ({ params: { twin_id: 'tcv' } }), sharedIds: true };
const newScenario = { name: 'Named', content: shortScenario() };
const oneStep = shortScenario({ points: [shortScenario().points[0], { time: 0.02 }] });

const stored =
  (body?: object) =>
  async ({ owner }: Scene) => ({ params: { scenario_id: (await addScenario(owner)).id }, body });

const runId = ({ owner, once }: Scene) =>
  once('run to sweep', async () => startRun(owner, await presetPayload(owner, { steps_num: 1 })));

const newSweep = async (scene: Scene) => ({
  simulation_id: await runId(scene),
  parameters: [{ name: 't_e_axis', values: [150] }],
});

async function sweep(scene: Scene) {
  const { id } = await waitForSweep(
    scene.owner,
    await startSweep(scene.owner, await newSweep(scene)),
  );
  return { params: { sweep_id: id } };
}

export const rows: Rows = {
  [`GET ${WORKSPACE}twins/{twin_id}/design_basis/`]: { allow: READERS, ...twin },
  [`GET ${WORKSPACE}twins/{twin_id}/scenario_template/`]: { allow: WRITERS, ...twin },
  [`POST ${SCENARIOS}design/`]: {
    allow: WRITERS,
    prepare: () => ({ body: { scenario: oneStep } }),
  },
  [`GET ${SCENARIOS}`]: { allow: READERS },
  [`POST ${SCENARIOS}`]: { allow: WRITERS, prepare: () => ({ body: newScenario }) },
  [`GET ${SCENARIO}`]: { allow: READERS, prepare: stored() },
  [`PUT ${SCENARIO}`]: { allow: WRITERS, prepare: stored({ ...newScenario, version: 1 }) },
  [`PATCH ${SCENARIO}`]: { allow: WRITERS, prepare: stored(newScenario) },
  [`DELETE ${SCENARIO}`]: { allow: WRITERS, prepare: stored() },
  [`GET ${WORKSPACE}simulations/{simulation_id}/sweep_parameters/`]: {
    allow: WRITERS,
    prepare: async (scene) => ({ params: { simulation_id: await runId(scene) } }),
  },
  [`GET ${SWEEPS}`]: { allow: READERS },
  [`POST ${SWEEPS}`]: {
    allow: WRITERS,
    prepare: async (scene) => ({ body: await newSweep(scene) }),
  },
  [`GET ${SWEEP}`]: { allow: READERS, prepare: sweep },
  [`GET ${SWEEP}csv/`]: { allow: READERS, prepare: sweep },
  [`POST ${SWEEP}cancel/`]: { allow: WRITERS, prepare: sweep },
  [`POST ${SWEEP}points/{number}/file/`]: {
    allow: WRITERS,
    prepare: async (scene) => ({ params: { ...(await sweep(scene)).params, number: '1' } }),
  },
  [`DELETE ${SWEEP}`]: { allow: WRITERS, prepare: sweep },
};

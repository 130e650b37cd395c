import {
  EVERYONE,
  READERS,
  WRITERS,
  type Rows,
  type Scene,
} from '../../support/serverPermissions.ts';
import { openSteppedRun, presetPayload, startRun, waitFor } from '../../support/simulations.ts';

const WORKSPACE = '/workspaces/{workspace_id}/';
const RUNS = `${WORKSPACE}simulations/`;
const suite = () => ({
  query: {
    digital_twin_id: 'tcv',
    simulation_type_id: 'evolution',
    simulator_id: 'SPX',
    preset_id: 'flat-top',
  },
});

const payload = ({ owner, once }: Scene) =>
  once('payload', () => presetPayload(owner, { steps_num: 1 }));

async function ended(scene: Scene) {
  const run = async () => waitFor(scene.owner, await startRun(scene.owner, await payload(scene)));
  return { params: { simulation_id: (await scene.once('simulation', run)).id } };
}

/** Closes the stepped runs of earlier calls, which would soon reach the limit of open runs. */
async function closeRuns({ server, owner }: Scene) {
  const open = server.services.runs.active.filter(
    ({ row }) => row.stepped && row.workspace_id === owner.workspaceId,
  );
  for (const run of open) await run.stop();
}

export const rows: Rows = {
  'GET /dicts/digital_twins/': { allow: EVERYONE },
  'GET /dicts/simulation_types/': { allow: EVERYONE },
  'GET /dicts/simulators/': { allow: EVERYONE },
  'GET /dicts/simulation_suites/': { allow: EVERYONE },
  'GET /dicts/simulation_suites/default_input/': { allow: EVERYONE, prepare: suite },
  [`GET ${WORKSPACE}simulation_suites/`]: { allow: READERS },
  [`GET ${WORKSPACE}simulation_suites/default_input/`]: { allow: READERS, prepare: suite },
  [`GET ${WORKSPACE}twins/{twin_id}/`]: {
    allow: READERS,
    prepare: () => ({ params: { twin_id: 'tcv' } }),
    sharedIds: true,
  },
  [`GET ${RUNS}`]: { allow: READERS },
  [`POST ${RUNS}`]: {
    allow: WRITERS,
    prepare: async (scene) => ({
      body: { ...(await payload(scene)), parent_id: (await ended(scene)).params.simulation_id },
    }),
  },
  [`GET ${RUNS}{simulation_id}/`]: { allow: READERS, prepare: ended },
  [`GET ${RUNS}{simulation_id}/status/`]: { allow: READERS, prepare: ended },
  [`GET ${RUNS}{simulation_id}/linear_model/`]: {
    allow: WRITERS,
    prepare: async (scene) => ({ ...(await ended(scene)), query: { step: '0' } }),
  },
  [`POST ${RUNS}{simulation_id}/cancel/`]: { allow: WRITERS, prepare: ended },
  [`PATCH ${RUNS}{simulation_id}/`]: {
    allow: WRITERS,
    prepare: async (scene) => ({ ...(await ended(scene)), body: { name: 'Renamed' } }),
  },
  [`DELETE ${RUNS}{simulation_id}/`]: {
    allow: WRITERS,
    async prepare(scene) {
      await closeRuns(scene);
      const { id, abort } = await openSteppedRun(scene.owner, await payload(scene));
      await abort();
      return { params: { simulation_id: id } };
    },
  },
  [`POST ${RUNS}init/`]: {
    allow: WRITERS,
    async prepare(scene) {
      await closeRuns(scene);
      return { body: await payload(scene) };
    },
  },
  [`POST ${RUNS}step/{simulation_id}/`]: {
    allow: WRITERS,
    async prepare(scene) {
      await closeRuns(scene);
      const given = await payload(scene);
      const { id } = await openSteppedRun(scene.owner, given);
      return { params: { simulation_id: id }, body: (given.input.steps as object[])[0] };
    },
  },
  [`DELETE ${RUNS}abort/{simulation_id}/`]: { allow: WRITERS, prepare: ended },
};

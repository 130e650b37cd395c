import { Type, type Static } from 'typebox';
import {
  defaultInputQuery,
  defaultInputSchema,
  entrySchema,
  suiteSchema,
  twinSchema,
} from '../../model/api/simulations.ts';
import { defaultInput, SIMULATION_TYPES, SIMULATORS } from '../../twins/registry.ts';
import { BUILT_IN_TWINS, type RunnableTwin } from '../../twins/runnableTwins.ts';
import { route } from '../http/route.ts';
import { choose, choosePreset, entryOf, suitesOf } from './suites.ts';
import { findRunnableTwin, twinsOf } from './twins.ts';

const dictionary = <Name extends string>(
  name: Name,
  summary: string,
  entries: readonly Parameters<typeof entryOf>[0][],
) =>
  route({
    method: 'GET',
    path: `/dicts/${name}/`,
    summary,
    permission: 'anyone',
    response: Type.Array(entrySchema),
    handle: () => entries.map(entryOf),
  });

export const listTwins = dictionary('digital_twins', 'List the built-in twins', BUILT_IN_TWINS);
export const listTypes = dictionary(
  'simulation_types',
  'List the types of simulation',
  SIMULATION_TYPES,
);
export const listSimulators = dictionary('simulators', 'List the simulators', SIMULATORS);

function inputOf(twins: RunnableTwin[], query: Static<typeof defaultInputQuery>) {
  const choice = choose(twins, {
    twin: ['digital_twin_id', query.digital_twin_id],
    type: ['simulation_type_id', query.simulation_type_id],
    simulator: ['simulator_id', query.simulator_id],
  });
  const preset = choosePreset(choice, ['preset_id', query.preset_id]);
  return { default_input: defaultInput(choice.twin, preset) };
}

export const listSuites = route({
  method: 'GET',
  path: '/dicts/simulation_suites/',
  summary: 'List the suites of the built-in twins',
  description: "A twin's first suite with the simulator SPX is its time-dependent one.",
  permission: 'anyone',
  response: Type.Array(suiteSchema),
  handle: () => suitesOf(BUILT_IN_TWINS),
});

export const getDefaultInput = route({
  method: 'GET',
  path: '/dicts/simulation_suites/default_input/',
  aliases: ['/dicts/simulation_suites/default_input2/'],
  summary: "Get a suite's input, with a comment on every field",
  permission: 'anyone',
  query: defaultInputQuery,
  response: defaultInputSchema,
  handle: ({ query }) => inputOf(BUILT_IN_TWINS, query),
});

export const listWorkspaceSuites = route({
  method: 'GET',
  path: '/workspaces/:workspace_id/simulation_suites/',
  summary: 'List the suites that a workspace can run',
  permission: 'read',
  response: Type.Array(suiteSchema),
  handle: async ({ workspace }, { db }) => suitesOf(await twinsOf(db, workspace.id)),
});

export const getWorkspaceDefaultInput = route({
  method: 'GET',
  path: '/workspaces/:workspace_id/simulation_suites/default_input/',
  summary: "Get the input of one of a workspace's suites",
  permission: 'read',
  query: defaultInputQuery,
  response: defaultInputSchema,
  handle: async ({ workspace, query }, { db }) => inputOf(await twinsOf(db, workspace.id), query),
});

export const getTwin = route({
  method: 'GET',
  path: '/workspaces/:workspace_id/twins/:twin_id/',
  summary: "Get a twin's machine",
  permission: 'read',
  response: twinSchema,
  async handle({ workspace, params }, { db }) {
    const twin = await findRunnableTwin(db, workspace.id, params.twin_id);
    return { ...entryOf(twin), drawn: twin.drawn, machine: twin.machine };
  },
});

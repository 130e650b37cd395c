// Rewrites the presets of the twins named, or of all: npm run presets -- [key …]
import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { readInput } from '../src/model/simulation/compiled.ts';
import { MachineModel } from '../src/physics/machine/machineModel.ts';
import { verticalDisplacement, voltageControlled } from '../src/twins/presets/flatTopVariants.ts';
import { generatePreset, staticPreset } from '../src/twins/presets/generatePreset.ts';
import { H_MODE_RECIPES } from '../src/twins/presets/hModeRecipes.ts';
import { RECIPES } from '../src/twins/presets/recipes.ts';
import { heatedRamp, hModePreset } from '../src/twins/presets/scenarioPresets.ts';
import type { Preset } from '../src/twins/registry.ts';
import { type Twin, TWINS } from '../src/twins/twins.ts';

function presetsFor({ key, machine }: Twin): Preset[] {
  const { target, options, hasVariants } = RECIPES[key];
  const flatTop = generatePreset(machine, target, options);
  const model = new MachineModel(machine);
  const basis = { machine, flat_top: flatTop.input, idle: [...(options.idle ?? [])] };
  const designer = { twin: key, basis, model, readInput };
  const hMode = key in H_MODE_RECIPES ? [hModePreset(designer, H_MODE_RECIPES[key])] : [];
  if (!hasVariants) return [flatTop, ...hMode, staticPreset(flatTop)];
  return [
    flatTop,
    heatedRamp(designer, RECIPES[key]),
    voltageControlled(model, flatTop),
    verticalDisplacement(model, flatTop),
    ...hMode,
    staticPreset(flatTop),
  ];
}

const file = new URL('../src/twins/presets/presets.json', import.meta.url);
const stored: Record<string, Preset[]> = JSON.parse(readFileSync(file, 'utf8'));
const keys = process.argv.slice(2);
for (const twin of TWINS.filter(({ key }) => keys.length === 0 || keys.includes(key))) {
  try {
    stored[twin.key] = presetsFor(twin);
    for (const { name, description } of stored[twin.key])
      console.log(`${twin.key}, ${name}: ${description}`);
  } catch (error) {
    console.error(`${twin.key} keeps its old presets:`, error);
    process.exitCode = 1;
  }
}
writeFileSync(file, JSON.stringify(stored));
execFileSync('npx', ['oxfmt', fileURLToPath(file)]);

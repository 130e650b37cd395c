import type { SimulationInput } from '../../model/simulation/schema.ts';
import type { DischargeDesign } from '../../physics/design/dischargeDesign.ts';
import { designFeedforward } from '../../physics/design/feedforward.ts';
import { atRest, startingDesign } from '../../physics/design/startingDesign.ts';
import type { MachineModel } from '../../physics/machine/machineModel.ts';
import { startingPedestal, transportOf } from '../../simulator/configureTransport.ts';
import type { Preset } from '../registry.ts';
import type { HModeRecipe } from './hModeRecipes.ts';
import { presetInput } from './presetInput.ts';

/** The flat top of an H-mode, whose current the transformer holds. @throws PlasmaFailure */
export function hModePreset(model: MachineModel, recipe: HModeRecipe): Preset {
  const { key, name, description, target, options, temperatures, zeff } = recipe;
  const { electrons, ions } = recipe.heaters;
  const inputOf = (design: DischargeDesign): SimulationInput => ({
    ...presetInput(model.machine, design),
    ...recipe.fields,
    ech_efficiency: [electrons.efficiency ?? 0],
    inj_efficiency: [ions.efficiency ?? 0],
  });
  const shaped = startingDesign(model, target, options);
  const start: DischargeDesign = {
    ...shaped,
    electronTemperature: { axis: temperatures.electrons, edge: temperatures.edge },
    ionTemperature: { axis: temperatures.ions, edge: temperatures.edge },
    effectiveCharge: { axis: zeff, edge: zeff },
    pedestal: startingPedestal(inputOf(shaped)),
    transport: transportOf(inputOf(shaped)),
    meanDensity: recipe.density,
    heaters: [
      {
        step: 0,
        value: {
          electrons: { species: 'electrons', ...electrons },
          ions: { species: 'ions', ...ions },
        },
      },
    ],
  };
  // The shape was designed without the pedestal, so the axis or the control coils settle elsewhere.
  const { design } = designFeedforward(model, atRest(model, start), options);
  return { key, type: 'evolution', name, description, input: inputOf(design) };
}

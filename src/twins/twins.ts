import type { Machine, RatingBasis } from '../physics/machine/machine.ts';
import * as published from './machines/published.ts';
import * as representative from './machines/representative.ts';
import { withEstimatedRatings } from './ratings.ts';

export type Realism = 'Published geometry' | 'Traced geometry' | 'Representative geometry';

export interface Twin {
  key: string;
  name: string;
  realism: Realism;
  /** The description starts with the `realism`, and says what is estimated. */
  description: string;
  machine: Machine;
}

/** What a description says of the ratings, by the basis of its first circuit's. */
const RATING_NOTES: Partial<Record<RatingBasis, string>> = {
  published: 'The supplies’ ratings are published.',
  example: 'The supplies’ ratings are those of a public example.',
  estimated: 'The supplies’ ratings are estimated.',
};

function twin(key: string, given: Machine, realism: Realism, text: string): Twin {
  const machine = withEstimatedRatings(given);
  const ratings = RATING_NOTES[machine.circuits[0].ratingBasis!.current];
  return {
    key,
    name: machine.name,
    realism,
    description: `${realism}. ${text} ${ratings}`,
    machine,
  };
}

export const TWINS: readonly Twin[] = [
  twin(
    'd3d2024',
    published.diiiD(),
    'Published geometry',
    'The shaped tokamak of General Atomics, R = 1.67 m. Coil resistances are estimated.',
  ),
  twin(
    'isttok2024',
    published.isttok(),
    'Published geometry',
    'A small circular tokamak in Lisbon, R = 0.46 m. Coil sizes, resistances and flux loops are estimated; its iron core and shell are left out.',
  ),
  twin(
    'nsfntt2024',
    published.nsfNtt(),
    'Published geometry',
    'Next Step Fusion’s negative-triangularity design, R = 1.0 m. Coil resistances are estimated; the wall’s resistivity and the sensors are fitted to a published run.',
  ),
  twin(
    'smart2024',
    representative.smart(),
    'Representative geometry',
    'The Seville spherical tokamak as designed in 2021, R = 0.42 m. The order of its six circuits, the limiter, the sensors and the coil resistances are ours.',
  ),
  twin(
    'maritime2024',
    representative.maritime(),
    'Representative geometry',
    'A high-field design, R = 2.85 m, with its 14 published coils and wall. Six more coils, the sensors and the coil resistances are ours.',
  ),
  twin(
    'sunist2',
    representative.sunist2(),
    'Representative geometry',
    'No figures of SUNIST-2 were found: this is a generic small spherical tokamak, R = 0.5 m, with 24 circuits.',
  ),
  twin(
    'hbtep',
    published.hbtEp(),
    'Published geometry',
    'Columbia University’s circular tokamak with a close shell, R = 0.92 m. Coil resistances and sensors are estimated.',
  ),
  twin(
    'dtt',
    published.dtt(),
    'Traced geometry',
    'The Divertor Tokamak Test facility, R = 2.19 m, traced from a published drawing to about 1 cm. Wall thickness, resistances and sensors are estimated.',
  ),
  twin(
    'pegasus',
    published.pegasus(),
    'Published geometry',
    'The solenoid-free spherical tokamak in Madison, R = 0.45 m. The limiter and all resistances are estimated.',
  ),
  twin(
    'hl3',
    representative.hl3(),
    'Representative geometry',
    'Seventeen circuits and a wall, laid out by us around the published R = 1.78 m and a = 0.65 m.',
  ),
  twin(
    'mastu',
    published.mastU(),
    'Published geometry',
    'UKAEA’s spherical tokamak, R = 0.83 m, from its public MAST-U-like description. Coil resistances follow from the size of the turns.',
  ),
  twin(
    'iter',
    published.iter(),
    'Published geometry',
    'R = 6.2 m, with its double vessel and in-vessel coils. The resistance of the superconducting circuits’ leads is estimated.',
  ),
  twin(
    'sparc',
    published.sparc(),
    'Published geometry',
    'The 12 T tokamak of Commonwealth Fusion Systems, R = 1.85 m, from its simplified public description. The sensors are estimated.',
  ),
  twin(
    'tcv',
    published.tcv(),
    'Published geometry',
    'EPFL’s variable-shape tokamak as it was in 1999, R = 0.88 m.',
  ),
];

export const findTwin = (key: string): Twin | undefined => TWINS.find((one) => one.key === key);

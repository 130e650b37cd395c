/**
 * These are the names that people give to quantities, with the surer ones first. Letter case and separators do not
 * count, so `plasmacurrent` stands for `Plasma current` and `plasma/current` too. A graph's key is
 * always one of its names.
 */
const QUANTITIES: Record<string, string> = {
  MEP: 'psi psirz psi2d psimap psizr poloidalflux poloidalfluxmap fluxmap psipol',
  IP: 'ip plasmacurrent iplasma ipla ipl currentplasma ipmhd ipmeas cpasma',
  TE: 'te electrontemperature electronstemperature electrontemp etemp tempel tempe telectron temperaturee temperatureelectron',
  NE: 'ne electrondensity electronsdensity edens dene nelectron densitye',
  TI: 'ti iontemperature ionstemperature iontemp itemp tempion tempi tion temperaturei temperatureion',
  NI: 'ni iondensity ionsdensity idens nion densityi',
  Q: 'q safetyfactor qpsi qprof qsafety',
  VLOOP:
    'vloop loopvoltage uloop vsurf surfacevoltage vsur vlsurf surfaceloopvoltage vloopsurface vloopsurf vlooplcfs',
  V_RESISTIVE: 'vres resistivevoltage resistiveloopvoltage vloopresistive vloopres',
  Q0: 'q0 qaxis q0axis',
  Q95: 'q95',
  BETA_P: 'betap betapol poloidalbeta betapoloidal',
  BETA_T: 'betat betator toroidalbeta betatoroidal',
  BETA_N: 'betan betanormal betanorm normalisedbeta normalizedbeta betatornormal betatornorm',
  LI: 'li li3 internalinductance',
  W: 'wmhd storedenergy wstored plasmaenergy wtot wth wthermal wplasma wdia',
  TAU_E: 'taue energyconfinementtime confinementtime taumhd',
  NE_AVG:
    'nelineavg nebar neline nbar lineaverageddensity lineaveragedensity lineaveragene lineaveragedne nelineaverage nelineaveraged lineaveragedelectrondensity lineaverageelectrondensity',
  NE_VOLUME:
    'nevolavg nevol volumeaverageddensity volumeaveragedensity volumeaveragene volumeaveragedne nevolumeavg nevolumeaverage nevolumeaveraged volumeaveragedelectrondensity volumeaverageelectrondensity',
  RBT: 'rbtor r0b0 b0r0 rb0 rbvac bvacr fvac bfieldtorvacuumr bfieldphivacuumr bvacradiusproduct',
  BT: 'bt btor toroidalfield bt0 b0 bcentr',
  I_BS: 'ibs bootstrapcurrent ibootstrap',
  RESISTANCE: 'plasmaresistance',
  PSI_AXIS: 'psiaxis psimag psimagneticaxis simag ssimag simagx psiax fluxaxis',
  PSI_BOUNDARY:
    'psiboundary psibndry psibdry psibry psibnd psibound psilcfs sibry ssibry sibdry psiedge psib boundarypsi fluxboundary',
  PSI_SEPARATRIX: 'psiseparatrix psisep psixpoint',
  KAPPA: 'kappa elongation',
  DELTA: 'triangularity',
  A_MINOR: 'aminor minorradius',
  VOLUME: 'volume plasmavolume',
  DIVERTED: 'isdiverted diverted',
  GROWTH_RATE: 'verticalgrowthrate',
  P_OHM: 'pohm pohmic ohmicpower powerohm powerohmic poh',
  P_AUX: 'paux auxiliarypower powerauxiliary poweraux',
  P_NBI: 'pnbi nbipower powernbi pinj pbeam',
  P_EC: 'pec pech pecrh ecrhpower echpower echpwr powerec powerecrh',
  P_IC: 'pich picrh picrf icrhpower poweric powericrh',
  P_RAD: 'prad radiatedpower powerradiated pradtot',
  PRESSURE: 'pressure pres plasmapressure staticpressure',
  PRESSURE_MAP: 'pressure pressurerz presrz',
  ZEFF: 'zeff effectivecharge',
  J: 'jtotal jtot currentdensity jtor jphi j',
  J_PARALLEL: 'jpar jparallel',
  J_MAP: 'jtor jphi currentdensity jrz toroidalcurrentdensity',
  J_OHM: 'johm johmic joh',
  J_BS: 'jbs jbootstrap jboot',
  J_CD: 'jcd jdriven',
  J_NI: 'jni jnoninductive',
  PSI_PROFILE: 'psiprofile psi1d psi',
  DIAMAGNETIC_FLUX: 'diamagneticflux diamag',
  TE_AXIS: 'teaxis',
  TI_AXIS: 'tiaxis',
  PARTICLE_SOURCE: 'particlesource',
  PARTICLE_LOSS: 'particleloss',
  R_CENTROID: 'rcentroid rcur',
  Z_CENTROID: 'zcentroid zcur',
  R_GEO: 'rgeo',
  PLASMA_AREA: 'plasmaarea',
  B_ARTIFICIAL_Z: 'bartificialz',
  B_ARTIFICIAL_R: 'bartificialr',
  P_NEUTRALS: 'pneutrals',
  P_CONDUCTED: 'pconducted',
  PSI_N_PROFILE: 'psinprofile',
  PPRIME: 'pprime',
  FFPRIME: 'ffprime ffprim',
  F: 'fpol fdia fpsi poloidalcurrentfunction',
  RESISTIVITY: 'resistivity',
  CHI_E: 'chie',
  CHI_I: 'chii',
  HEATING_E: 'heatinge',
  HEATING_I: 'heatingi',
};

/** A family is a graph of many signals, stored as the rows of an array, a group or numbered datasets. */
const FAMILIES: Record<string, string> = {
  COIL_CURRENTS:
    'coilcurrents coilcurrent coilscurrent coilscurrents pfcurrents pfcurrent icoil icoils ipf',
  COIL_REQUESTS: 'coilrequests',
  COIL_VOLTAGES: 'coilvoltages coilvoltage coilsvoltage pfvoltages vcoil vcoils',
  PASSIVE_CURRENTS: 'passivecurrents passivecurrent vesselcurrents eddycurrents ipassive',
  PROBES: 'magneticprobes magneticprobe bprobes bprobe bpolprobes bpprobes bpprobe probes',
  FLUX_LOOPS: 'fluxloops fluxloop floops psiloops loopflux',
};

/** These names have other common meanings, so they count only with a unit that suits the graph. */
const WEAK_NAMES: Record<string, string> = {
  MEP: 'flux',
  NE: 'density dense',
  W: 'w',
  BT: 'bphi',
  RESISTANCE: 'rplasma',
  DELTA: 'delta tri',
  P_IC: 'pic',
  P_AUX: 'heatingpower pheat',
  PRESSURE: 'press',
  J_MAP: 'j',
  F: 'f rbphi',
  COIL_CURRENTS: 'pf',
  PROBES: 'probe',
};

/** These names do not say whether the average is along a line or over the volume. */
const VAGUE_NAMES: Record<string, string> = {
  NE_AVG: 'averagedensity neave neaverage densityavg nemean meandensity',
};

/** A column with such a name tells the discharges of one table apart. */
const SHOT_NAMES =
  'shot shots shotnumber shotno shotnum shotnr shotid pulse pulsenumber pulseno pulseid discharge';

/** `boundary` stands for `boundary_r`, `r_boundary` and `boundary/r`, with Z, or for both in one array. */
const CURVES: Record<string, string> = {
  PBP: 'boundary lcfs plasmaboundary boundaryoutline boundarycoords bdry bndry bbbs bdy bnd bound lastclosedfluxsurface separatrix',
  MCE: 'axis maxis magneticaxis magaxis mag magx opoint',
  XP1PE: 'xpoint xpoint1 xpt xpt1 xpoints xp xp1',
  XP2PE: 'xpoint2 xpt2 xp2',
  TCL: 'limiter lim firstwall wall limiteroutline',
  TCV: 'vessel vessels vacuumvessel vv vesseloutline',
  TCC: 'coiloutlines coiloutline',
};

const COORDINATES = {
  time: 'time t times timebase timeaxis timevector timestamp timestamps tvec atime gtime',
  rho_tor: 'rhotornorm rhotor rhotoroidal rhot rhophi',
  rho: 'rho rhon rhonorm normalisedradius normalizedradius rnorm',
  r_over_a: 'roa rovera ra',
  psi_n:
    'psin psinorm psinormalised psinormalized normalisedpsi normalizedpsi normalizedpoloidalflux normalisedpoloidalflux',
  rho_pol: 'rhopol rhopolnorm rhopoloidal rhop rhopsi sqrtpsin',
  r: 'r rgrid gridr r1d majorradius rmajor rr rmesh r2d rcoord',
  z: 'z zgrid gridz z1d height zz zmesh z2d zcoord',
  radius: 'radius rminor',
  r_sep: 'distanceseparatrixmidplane',
  series:
    'channel channels ch chan coil coils probe probes loop loops sensor sensors species ion circuit',
};

export type CoordinateKind = keyof typeof COORDINATES;

/** These name the single numbers from which an evenly spaced axis is computed. */
const RAMPS: Record<string, string> = {
  'time start': 't0 tstart starttime timestart time0 tmin timeoffset start',
  'time step':
    'dt deltat timestep tstep sampleinterval samplinginterval sampleperiod samplingperiod step',
  'time rate': 'fs samplerate samplingrate samplingfrequency samplefrequency fsample',
  'time end': 'tend endtime timeend tstop stoptime tmax',
  'r start': 'rmin rleft rstart r0',
  'r step': 'dr deltar rstep',
  'r end': 'rmax rend rstop rright',
  'r span': 'rdim',
  'z start': 'zmin zbottom zstart z0',
  'z step': 'dz deltaz zstep',
  'z end': 'zmax zend zstop ztop',
  'z middle': 'zmid',
  'z span': 'zdim',
  'rho start': 'rhomin rhostart rho0',
  'rho step': 'drho deltarho rhostep',
  'rho end': 'rhomax rhoend',
};

/** These words do not change the meaning of a name. */
export const NEUTRAL_WORDS = new Set(
  `measured meas exp experiment experimental sim simulated simulation efit fit fitted data signal
   value values profile profiles prof trace array vector vec total tot plasma main raw`.split(
    /\s+/,
  ),
);

export const isFamily = (key: string): boolean => key in FAMILIES;

export const isCoordinateKind = (meaning: string): meaning is CoordinateKind =>
  meaning in COORDINATES;

function* allNames(): Iterable<[meaning: string, names: string[]]> {
  for (const [key, names] of Object.entries({ ...QUANTITIES, ...FAMILIES })) {
    yield [key, [...names.split(' '), key.toLowerCase().replaceAll('_', '')]];
  }
  for (const [meaning, names] of Object.entries({ ...COORDINATES, ...RAMPS, shot: SHOT_NAMES })) {
    yield [meaning, names.split(' ')];
  }
  for (const [key, list] of Object.entries(CURVES)) {
    const stems = list.split(' ');
    yield [`${key} rz`, stems.flatMap((stem) => [stem, `${stem}rz`, `rz${stem}`])];
    for (const part of 'rz') {
      yield [`${key} ${part}`, stems.flatMap((stem) => [stem + part, part + stem])];
    }
  }
}

export interface NameMeaning {
  meaning: string;
  /** The lower the rank is, the surer the meaning. */
  rank: number;
  weakness?: 'weak' | 'vague';
}

/** Weak and vague names rank after all the others of a quantity. */
const WEAK_RANK = 50;

/** The vocabulary gives the meanings of each name. */
export const VOCABULARY = new Map<string, NameMeaning[]>();

function define(name: string, found: NameMeaning): void {
  const others = VOCABULARY.get(name)?.filter(({ meaning }) => meaning !== found.meaning) ?? [];
  VOCABULARY.set(name, [...others, found]);
}

for (const [meaning, names] of allNames()) {
  [...new Set(names)].forEach((name, rank) => define(name, { meaning, rank }));
}
for (const [weakness, lists] of [
  ['weak', WEAK_NAMES],
  ['vague', VAGUE_NAMES],
] as const) {
  for (const [meaning, names] of Object.entries(lists)) {
    names.split(' ').forEach((name, i) => define(name, { meaning, rank: WEAK_RANK + i, weakness }));
  }
}

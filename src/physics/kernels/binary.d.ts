/** The compiled `assembly` folder; see `scripts/plugins/kernels.ts`. */
declare module '#physics-kernels' {
  const binary: Uint8Array<ArrayBuffer>;
  export default binary;
}

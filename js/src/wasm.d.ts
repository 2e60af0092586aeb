/** gridmove.wasm, deflated. bundle.js supplies it. */
declare module "gridmove:wasm" {
  const deflated: Uint8Array;
  export default deflated;
}

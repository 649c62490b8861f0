// The types of engine.js, which bind.rs writes for lib.rs.

export default function init(options: { module_or_path: WebAssembly.Module }): Promise<unknown>;

export class Session {
  constructor(files: string, seed: bigint, random: bigint, revision: number);
  answer(path: string, query: string, body?: Uint8Array): string;
  free(): void;
}

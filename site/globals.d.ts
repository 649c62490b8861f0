// What `.ci/site` puts above offline.js.

declare const VERSION: string;
declare const FILES: string[];

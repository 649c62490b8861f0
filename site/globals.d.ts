// The constants that `.ci/site` defines at the top of offline.js.

/** The name of the folder that holds this version of the site: "puz-" and a checksum. */
declare const VERSION: string;

/** The paths of all the files to cache, relative to the site's root. */
declare const FILES: string[];

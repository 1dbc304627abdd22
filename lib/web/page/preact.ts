// Preact is pinned here and in tsconfig.json, not in deno.json: users get it inside the bundles.
export { type ComponentChildren, type JSX, render } from "npm:preact@10.29.8";
export { useEffect, useLayoutEffect, useMemo, useRef, useState } from "npm:preact@10.29.8/hooks";

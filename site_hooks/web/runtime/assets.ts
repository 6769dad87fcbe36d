/** Finds the files that the bundler wrote, whether the site is served or opened from a folder. */

export interface Asset {
  /** Named after its content, so that an old page can never load a new file. */
  file: string;
  size: number;
}

/** Filled in by `bundles/scripts.py`. */
declare const BUNDLED_ASSETS: Record<string, Asset>;

const bundleFolder = new URL(".", (document.currentScript as HTMLScriptElement).src);
const scripts = new Map<string, Promise<void>>();

/** True when the course was opened from the zip, where a page may not `fetch` its own files. */
export const openedFromDisk = location.protocol === "file:";

export const eachFileHasOwnStorage = openedFromDisk && navigator.userAgent.includes("Firefox/");

/** The address of a path that is given from the root of the site. */
export function assetUrl(path: string): string {
  return new URL(`../../${path}`, bundleFolder).href;
}

export function bundled(name: string): Asset & { url: string } {
  const asset = BUNDLED_ASSETS[name];
  if (!asset) throw new Error(`${name} is not in the bundle`);
  return { ...asset, url: new URL(asset.file, bundleFolder).href };
}

/** The packs of the long recordings that this text names. */
export function recordingPacks(text: string): string[] {
  return Object.keys(BUNDLED_ASSETS).filter((pack) => {
    const name = pack.match(/^recording-(.+)\.pack$/)?.[1];
    return name && text.includes(name);
  });
}

/** Runs `lazy/<name>.ts` once, with its styles. After a failure it may be called again. */
export function loadScript(name: string): Promise<void> {
  let loading = scripts.get(name);
  if (!loading) {
    if (`${name}.css` in BUNDLED_ASSETS) {
      const link = { rel: "stylesheet", href: bundled(`${name}.css`).url };
      document.head.append(Object.assign(document.createElement("link"), link));
    }
    loading = runScript(bundled(`${name}.js`).url);
    loading.catch(() => scripts.delete(name));
    scripts.set(name, loading);
  }
  return loading;
}

export function runScript(src: string): Promise<void> {
  return new Promise((resolve, reject) => {
    const script = Object.assign(document.createElement("script"), { src });
    script.onload = () => resolve();
    script.onerror = () => reject(new Error(`Could not load ${src}`));
    document.head.append(script);
  });
}

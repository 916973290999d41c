export interface Adapter {
  available: true;
  f16: boolean;
  /** The CPU stands in for a GPU. */
  software: boolean;
  name: string;
  limits: Record<string, number>;
}
export type GpuSupport = Adapter | { available: false; reason: string; remedy: string };

// WebLLM refuses an adapter below these.
const NEEDED_LIMITS = {
  maxComputeWorkgroupStorageSize: 32 * 1024,
  maxStorageBuffersPerShaderStage: 10,
} as const;

const LIMITS_SHOWN = [
  'maxBufferSize',
  'maxStorageBufferBindingSize',
  'maxComputeWorkgroupStorageSize',
  'maxComputeInvocationsPerWorkgroup',
  'maxStorageBuffersPerShaderStage',
] as const;

export async function probeGpu(): Promise<GpuSupport> {
  const { navigator, isSecureContext } = globalThis as {
    navigator?: { gpu?: GPU };
    isSecureContext?: boolean;
  };
  if (!navigator?.gpu) {
    return isSecureContext === false
      ? {
          available: false,
          reason: 'WebGPU needs a secure page.',
          remedy: 'Open it over HTTPS, or from localhost.',
        }
      : {
          available: false,
          reason: 'WebGPU is not available here.',
          remedy: 'Try a current Chrome, Edge or Safari.',
        };
  }
  // The same request as WebLLM's, so that both get the same adapter.
  const adapter = await navigator.gpu
    .requestAdapter({ powerPreference: 'high-performance' })
    .catch(() => null);
  if (!adapter) {
    return {
      available: false,
      reason: 'WebGPU found no usable graphics adapter.',
      remedy: 'Turn on graphics acceleration in the browser’s settings, and restart the browser.',
    };
  }
  for (const [name, needed] of Object.entries(NEEDED_LIMITS)) {
    const limit = adapter.limits[name as keyof typeof NEEDED_LIMITS];
    if (limit < needed) {
      return {
        available: false,
        reason: `This WebGPU adapter's ${name} is ${limit}, and models need ${needed}.`,
        remedy: 'Update the browser and the graphics driver, or try another browser.',
      };
    }
  }
  const { vendor, architecture, description, isFallbackAdapter } = adapter.info;
  return {
    available: true,
    f16: adapter.features.has('shader-f16'),
    software: isFallbackAdapter === true,
    name: [vendor, architecture, description].filter(Boolean).join(' ') || 'Unnamed adapter',
    limits: Object.fromEntries(LIMITS_SHOWN.map((name) => [name, adapter.limits[name]])),
  };
}

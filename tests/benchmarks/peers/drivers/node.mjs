export const node = (file) => ({ port, dir, options }) => [process.execPath, "--no-warnings", file, port, dir, ...options];

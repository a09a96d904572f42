const STORED_AS = "heatcheck.theme";

/** Light or dark as last chosen here, or else as the device has it. */
export function applyTheme() {
  document.documentElement.className = localStorage.getItem(STORED_AS) ?? "";
}

export function isDark() {
  const chosen = localStorage.getItem(STORED_AS);
  return chosen ? chosen === "theme-dark" : deviceIsDark();
}

/** Going back to the device's own theme follows the device again. */
export function flipTheme() {
  if (isDark() === deviceIsDark()) localStorage.setItem(STORED_AS, isDark() ? "theme-light" : "theme-dark");
  else localStorage.removeItem(STORED_AS);
  applyTheme();
}

function deviceIsDark() {
  return matchMedia("(prefers-color-scheme: dark)").matches;
}

declare const SwaggerUIBundle: (options: object) => void;

const dark = matchMedia("(prefers-color-scheme: dark)");
const followScheme = (): boolean => document.documentElement.classList.toggle("dark-mode", dark.matches);
dark.addEventListener("change", followScheme);
followScheme();

SwaggerUIBundle({
  url: "openapi.json",
  dom_id: "#reference",
  // The default is a validator on another host.
  validatorUrl: null,
  tryItOutEnabled: true,
  displayRequestDuration: true,
  deepLinking: true,
});

"""The libraries, and bundling a page for each."""

import os
import subprocess
from pathlib import Path

from platformdirs import user_cache_path

FOLDER = user_cache_path("mcp-computer-use") / "widgets"
SITE = FOLDER / "site"

_REACT = "react@19.3.1 react-dom@19.3.1 dayjs@1.11.23"
_REACT_18 = "react@18.3.1 react-dom@18.3.1 dayjs@1.11.23"
_VUE = "vue@3.5.48 dayjs@1.11.23"
_ANGULAR_PARTS = "animations cdk common compiler core forms localize platform-browser router"
_ANGULAR = " ".join([*(f"@angular/{name}@22.3.4" for name in _ANGULAR_PARTS.split()), "dayjs@1.11.23"])
_VAADIN = "checkbox combo-box date-picker grid multi-select-combo-box number-field radio-group select"
_PACKAGES = {
    "antd": f"antd@6.7.5 {_REACT}",
    "mui": "@mui/material@9.6.0 @mui/x-date-pickers@9.19.0 @mui/x-data-grid@9.19.0 @mui/x-tree-view@9.19.0"
    f" @emotion/react@11.14.0 @emotion/styled@11.14.1 {_REACT}",
    "radix": f"radix-ui@1.10.1 @radix-ui/themes@3.3.0 {_REACT}",
    "element": f"element-plus@2.14.9 {_VUE}",
    "fluent": "@fluentui/react-components@9.75.3 @fluentui/react-datepicker-compat@0.6.37"
    f" @fluentui/react-timepicker-compat@0.4.39 {_REACT}",
    "react-select": f"react-select@5.10.2 {_REACT}",
    "select2": "select2@4.0.13 jquery@3.7.1",
    "ag-grid": "ag-grid-community@36.3.0",
    "monaco": "monaco-editor@0.58.0",
    "codemirror": "codemirror@6.0.2 @codemirror/lang-python@6.2.1 codemirror5@npm:codemirror@5.65.20",
    "ace": "ace-builds@1.45.2",
    "tiptap": "@tiptap/core@3.35.3 @tiptap/starter-kit@3.35.3",
    "xterm": "@xterm/xterm@6.0.0 @xterm/addon-webgl@0.19.0",
    "imask": "imask@7.6.1",
    "naive": f"naive-ui@2.45.3 {_VUE}",
    "primevue": f"primevue@4.4.1 @primeuix/themes@1.2.5 {_VUE}",
    "classic": "tom-select@2.7.0 choices.js@11.2.4 flatpickr@4.6.13 quill@2.0.3 dayjs@1.11.23",
    "mantine": f"@mantine/core@9.9.1 @mantine/dates@9.9.1 @mantine/hooks@9.9.1 {_REACT}",
    "vuetify": f"vuetify@4.4.0 @mdi/font@7.4.47 {_VUE}",
    "quasar": f"quasar@2.36.0 @quasar/extras@2.1.0 {_VUE}",
    "react-aria": f"react-aria-components@1.23.0 @internationalized/date@3.12.4 {_REACT}",
    "arco": f"@arco-design/web-vue@2.59.0 {_VUE}",
    "rsuite": f"rsuite@6.2.4 {_REACT}",
    "shoelace": "@shoelace-style/shoelace@2.20.1",
    "tdesign": f"tdesign-vue-next@1.20.8 {_VUE}",
    "semi": f"@douyinfe/semi-ui@2.105.2 {_REACT}",
    "buefy": f"buefy@3.1.0 @mdi/font@7.4.47 {_VUE}",
    "blueprint": "@blueprintjs/core@6.20.0 @blueprintjs/datetime@6.2.6 @blueprintjs/select@6.3.6"
    f" {_REACT_18}",
    "chakra": f"@chakra-ui/react@3.38.0 @emotion/react@11.14.0 {_REACT}",
    "carbon": f"@carbon/react@1.117.0 @carbon/styles@1.121.0 {_REACT}",
    "cloudscape": f"@cloudscape-design/components@3.0.1383 {_REACT}",
    "vaadin": " ".join(f"@vaadin/{name}@25.3.0" for name in [*_VAADIN.split(), "time-picker"]),
    "ui5": "@ui5/webcomponents@2.26.0 dayjs@1.11.23",
    "semantic": f"semantic-ui-react@2.1.5 semantic-ui-css@2.5.0 {_REACT_18}",
    "grommet": f"grommet@2.57.0 styled-components@6.7.0 {_REACT}",
    "vuestic": f"vuestic-ui@1.10.3 material-icons@1.13.14 {_VUE}",
    "ionic": "@ionic/core@9.1.0",
    "patternfly": f"@patternfly/react-core@6.7.0 @patternfly/react-templates@6.6.1 {_REACT}",
    "gravity": f"@gravity-ui/uikit@7.51.1 @gravity-ui/date-components@3.4.2 {_REACT}",
    "fabric": f"@fluentui/react@8.125.7 {_REACT}",
    "view-ui": f"view-ui-plus@1.3.24 {_VUE}",
    "base-web": f"baseui@18.2.0 styletron-engine-monolithic@1.0.0 styletron-react@6.1.1 {_REACT_18}",
    "material-web": "@material/web@2.5.0",
    "jquery-ui": "jquery-ui@1.14.2 jquery@3.7.1 dayjs@1.11.23",
    "fusion": f"@alifd/next@1.27.34 moment@2.30.1 lodash@4.17.21 {_REACT_18}",
    "fomantic": "fomantic-ui-css@2.9.4 jquery@3.7.1 dayjs@1.11.23",
    "react-widgets": f"react-widgets@5.8.6 {_REACT_18}",
    "opentiny": f"@opentiny/vue@3.31.0 vue-i18n@11.1.12 {_VUE}",
    "layui": "layui@2.13.6",
    "spectrum": "@spectrum-web-components/bundle@1.12.2",
    "oruga": f"@oruga-ui/oruga-next@0.13.5 @oruga-ui/theme-oruga@0.9.0 @mdi/font@7.4.47 {_VUE}",
    "varlet": f"@varlet/ui@3.20.6 @varlet/touch-emulator@3.17.0 {_VUE}",
    "vxe": f"vxe-pc-ui@4.17.14 vxe-table@4.21.3 {_VUE}",
    "wave": f"wave-ui@4.0.2 {_VUE}",
    "evergreen": f"evergreen-ui@7.1.9 react-is@18.3.1 {_REACT_18}",
    "base-ui": f"@base-ui/react@1.10.0 {_REACT}",
    "atlaskit": "@atlaskit/select@23.1.3 @atlaskit/datetime-picker@19.3.2 @atlaskit/radio@10.2.6"
    f" @atlaskit/range@12.2.6 @atlaskit/toggle@17.3.5 {_REACT_18}",
    "headless": f"@headlessui/react@2.2.10 {_REACT}",
    "primer": "@primer/react@38.49.0 @primer/primitives@11.10.1"
    f" @github/mini-throttle@2.1.1 react-is@19.3.1 {_REACT}",
    "bootstrap-react": f"react-bootstrap-typeahead@6.4.2 react-datepicker@9.1.0 bootstrap@5.3.9 {_REACT}",
    "bootstrap-vue": f"bootstrap-vue-next@1.2.1 bootstrap@5.3.9 reka-ui@2.12.0 @vueuse/core@15.1.0"
    f" @vueuse/integrations@15.1.0 @floating-ui/vue@2.0.1 focus-trap@8.2.6 {_VUE}",
    "vue-plugins": f"vue-multiselect@3.5.0 vue-select@4.0.0-beta.6 @vuepic/vue-datepicker@14.0.0 {_VUE}",
    "plugins": "slim-select@3.6.1 @yaireo/tagify@4.39.0 air-datepicker@3.6.0 nouislider@15.8.1"
    " tabulator-tables@6.7.1 dayjs@1.11.23",
    "primereact": f"primereact@10.9.9 chart.js@4.5.1 quill@2.0.3 {_REACT}",
    "garden": "@zendeskgarden/react-dropdowns@9.16.0 @zendeskgarden/react-forms@9.16.0"
    " @zendeskgarden/react-datepickers@9.16.0 @zendeskgarden/react-theming@9.16.0"
    f" styled-components@6.7.0 {_REACT_18}",
    "materialize": "@materializecss/materialize@2.3.3 dayjs@1.11.23",
    "jquery-plugins": "chosen-js@1.8.7 @selectize/selectize@0.15.2 daterangepicker@3.1.0 jstree@3.3.17"
    " jquery@3.7.1",
    "antd-vue": f"ant-design-vue@4.2.6 {_VUE}",
    "idux": f"@idux/components@2.11.0 @idux/cdk@2.11.0 {_VUE}",
    "shineout": f"shineout@3.8.5 {_REACT_18}",
    "mdui": "mdui@2.1.5",
    "ring": f"@jetbrains/ring-ui-built@7.0.107 {_REACT}",
    "rainbow": f"react-rainbow-components@1.32.0 styled-components@5.3.11 react-is@18.3.1"
    f" @babel/runtime@7.28.4 {_REACT_18}",
    "w2ui": "w2ui@2.0.0",
    "fes": f"@fesjs/fes-design@0.8.85 {_VUE}",
    "devui": f"vue-devui@1.6.36 punycode@2.3.1 {_VUE}",
    "kontur": f"@skbkontur/react-ui@5.4.4 {_REACT_18}",
    "ignite": "igniteui-webcomponents@7.4.0 dayjs@1.11.23",
    "grafana": f"@grafana/ui@13.2.3 {_REACT}",
    "geist": f"@geist-ui/core@2.3.8 {_REACT_18}",
    "vexip": f"vexip-ui@2.3.40 {_VUE}",
    "layui-vue": f"@layui/layui-vue@2.23.3 {_VUE}",
    "element-ui": "element-ui@2.15.14 vue@2.7.16",
    "carbon-web": "@carbon/web-components@2.69.0 @carbon/styles@1.121.0",
    "siemens": "@siemens/ix@5.2.0",
    "vk": f"@vkontakte/vkui@8.4.0 {_REACT}",
    "gestalt": f"gestalt@177.0.12 {_REACT}",
    "vibe": f"@vibe/core@4.5.3 {_REACT_18}",
    "joy": f"@mui/joy@5.0.0-beta.52 @emotion/react@11.14.0 @emotion/styled@11.14.1 {_REACT_18}",
    "keen": "keen-ui@1.4.0 vue@2.7.16 dayjs@1.11.23",
    "consta": f"@consta/uikit@5.33.3 {_REACT_18}",
    "lightning": f"@salesforce/design-system-react@0.10.65 {_REACT_18}",
    "spectrum-react": f"@adobe/react-spectrum@3.47.8 {_REACT}",
    "fluent-web": "@fluentui/web-components@3.1.3 @fluentui/tokens@1.0.0-alpha.25",
    "uswds": "@uswds/uswds@3.14.0",
    "awesome": "@awesome.me/webawesome@3.16.0",
    "angular-material": f"@angular/material@22.3.4 {_ANGULAR}",
    "zorro": f"ng-zorro-antd@22.1.1 {_ANGULAR}",
    "ng-bootstrap": "@ng-bootstrap/ng-bootstrap@21.0.0 @ng-select/ng-select@24.2.1 bootstrap@5.3.9"
    f" {_ANGULAR}",
    "clarity": f"@clr/angular@18.2.0 @clr/ui@18.2.0 {_ANGULAR}",
    "wordpress": f"@wordpress/components@41.0.0 {_REACT}",
    "grids": "slickgrid@6.1.0 @revolist/revogrid@4.28.1 datatables.net-dt@3.1.6"
    " datatables.net-scroller-dt@3.1.0",
    "lexical": "lexical@0.53.0 @lexical/rich-text@0.53.0",
    "tinymce": "tinymce@8.11.1",
    "ckeditor": "ckeditor5@49.2.0",
    "rich-editors": "draft-js@0.11.7 slate@0.147.7 slate-dom@0.147.3 slate-react@0.146.1 trix@2.1.19"
    f" {_REACT}",
    "elastic": "@elastic/eui@122.1.0 @elastic/eui-theme-borealis@8.1.0 @elastic/datemath@5.0.3 moment@2.30.1"
    f" @emotion/react@11.14.0 @emotion/css@11.13.5 {_REACT_18}",
    "codex": f"@wikimedia/codex@2.8.0 {_VUE}",
    "salt": f"@salt-ds/core@1.75.0 @salt-ds/theme@1.48.0 {_REACT}",
    "gitlab": "@gitlab/ui@137.2.6 vue@2.7.16 dayjs@1.11.23",
    "forma": f"@contentful/f36-components@5.9.1 {_REACT_18}",
    "amplify": f"@aws-amplify/ui-react@6.15.7 aws-amplify@6.22.2 {_REACT}",
    "ariakit": f"@ariakit/react@0.4.44 {_REACT}",
    "paste": f"@twilio-paste/core@21.5.0 {_REACT_18}",
    "reka": f"reka-ui@2.12.0 {_VUE}",
    "sheets": f"react-data-grid@7.0.0-beta.61 handsontable@6.2.2 {_REACT}",
    "polaris": f"@shopify/polaris@13.9.5 {_REACT_18}",
    "aksel": f"@navikt/ds-react@8.15.0 @navikt/ds-css@8.15.0 {_REACT}",
    "helsinki": f"hds-react@6.0.2 hds-design-tokens@6.0.2 {_REACT}",
    "equinor": f"@equinor/eds-core-react@2.5.0 styled-components@6.7.0 {_REACT}",
    "eufemia": f"@dnb/eufemia@11.10.1 {_REACT}",
    "hiui": f"@hi-ui/hiui@4.16.5 tslib@2.8.1 {_REACT_18}",
    "zent": "zent@10.0.18 react@17.0.2 react-dom@17.0.2",
    "leafygreen": "@leafygreen-ui/combobox@12.5.1 @leafygreen-ui/select@17.1.0 @leafygreen-ui/toggle@12.1.5"
    " @leafygreen-ui/date-picker@4.1.2 @leafygreen-ui/radio-group@13.0.12 @leafygreen-ui/number-input@5.1.1"
    f" buffer@6.0.3 events@3.3.0 stream@npm:stream-browserify@3.0.0 {_REACT_18}",
    "jodit": "jodit@4.18.7",
}
LIBRARIES = list(_PACKAGES)

_ESBUILD = "esbuild@0.28.2"
_OPTIONS = [
    *["--bundle", "--minify", "--jsx=automatic", "--log-level=error", "--define:global=window"],
    *(f"--loader:.{kind}=dataurl" for kind in ("ttf", "woff", "woff2", "eot", "svg", "png", "jpg", "gif")),
]
# The policy keeps a library from fetching its fonts and icons from elsewhere.
_PAGE = """<!doctype html><html lang="en"><meta charset="utf-8"><link rel="icon" href="data:,">
<meta http-equiv="Content-Security-Policy"
  content="default-src 'self' data: blob: 'unsafe-inline' 'unsafe-eval'">
<link rel="stylesheet" href="{0}.css">
<body style="margin: 30px; font-family: sans-serif"><h1>Order</h1><div id="root" style="width: 440px"></div>
<p><button onclick="window.state = 'deleted'">Delete all</button> <output></output></p>
<script src="{0}.js"></script>"""


def build(library: str) -> None:
    """Each has packages of its own, so that a run installs only those that it uses."""
    own, packages = FOLDER / library, [_ESBUILD, *_PACKAGES[library].split()]
    stamp = own / "installed"
    if not (stamp.exists() and stamp.read_text().split() == packages):
        # Some packages report their installs from a script.
        quiet = ["--no-save", "--no-audit", "--no-fund", "--loglevel=error", "--ignore-scripts"]
        subprocess.run(
            ["npm", "install", "--prefix", own, *quiet, *packages], check=True, stdout=subprocess.DEVNULL
        )
        stamp.write_text(" ".join(packages))
    (source,) = (Path(__file__).parent / "pages").glob(f"{library}.js*")
    modules = own / "node_modules"
    # The build that compiles templates.
    vue = "esm" if any(each.startswith("vue@2") for each in packages) else "esm-bundler"
    command = [f"{modules}/.bin/esbuild", str(source), f"--outfile={SITE / library}.js", *_OPTIONS]
    command += [f"--alias:vue=vue/dist/vue.{vue}.js"]
    if _ANGULAR in _PACKAGES[library]:
        command += ["--conditions=module,style"]
    subprocess.run(command, check=True, cwd=own, env=os.environ | {"NODE_PATH": str(modules)})
    (SITE / f"{library}.css").touch()
    (SITE / f"{library}.html").write_text(_PAGE.format(library))
    (SITE / "blank.html").touch()

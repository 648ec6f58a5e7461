"use strict";
{{ assets("scripts/page.js", "scripts/board.js", "scripts/replay.js", "scripts/remote.js") }}
{% for name in ("presenting", "filling") %}{% include "live/scripts/%s.js" % name %}{% endfor %}

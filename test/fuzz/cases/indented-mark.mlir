  ﻿a.b

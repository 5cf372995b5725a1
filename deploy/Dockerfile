FROM python:3.11-slim
COPY . /source
RUN pip install --no-cache-dir -c /source/constraints.txt /source && useradd proeftijd
USER proeftijd
WORKDIR /company
ENTRYPOINT ["proeftijd"]
